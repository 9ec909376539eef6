// The classroom page: makes a word-find or a criss-cross from pasted words, previews it and prints it.

import { capitalised, changed, chooseFile, counted, element } from "../shared/dom.js";
import { pagesOf } from "../shared/sheets.js";
import { editsDone, followWords } from "./edit.js";
import { briefOf, canFollow, contentsOf, formFor, formOf, hasPuzzle, isOutdated, outlineOf, page } from "./form.js";
import { keepPrinted, notePrinted, shelveEarlier } from "./keeping.js";

/** @import { State } from "./form.js" */

export { page };

const { store } = page;
const SETTLING = 150; // milliseconds without a change before the preview is drawn again
const preview = page.part("preview");
let previewing = new AbortController();
/** @type {string[]} The warnings about the sheet that the preview shows. */
let sheetNotes = [];

page.warnWhile(() => {
  const { state } = page,
    { puzzle } = state;
  const { cells = [], banned = null } = puzzle ? contentsOf(puzzle) : {};
  const unlike = banned || (!puzzle?.mask && !state.made.mask && cells.flat().includes("#"));
  return [
    unlike && "This puzzle has a shape or bans that the form lacks. Making it afresh would not keep them.",
    ...(isOutdated(state) ? [] : state.notes),
    ...(preview.hidden ? [] : sheetNotes),
  ];
});

page.onDraw(() => {
  const { state } = page;
  page.showMade(hasPuzzle(state));
  for (const part of page.all("[data-kind]")) part.hidden = part.dataset.kind !== state.kind;
  page.part("packing").hidden = !state.pack;
  page.part("outdated").hidden = !isOutdated(state);
  page.part("remaking").hidden = canFollow(state);
  page.part("following").hidden = !canFollow(state);
  page.part("make").textContent = hasPuzzle(state) ? "Make it afresh" : "Make puzzle";
  preview.hidden = Boolean(state.puzzle && state.editing);
  if (!preview.hidden) drawPreview();
  keepPrinted();
});
page.onSwitch(() => {
  changed(preview, undefined);
  preview.replaceChildren();
});

/**
 * What a route needs to lay the puzzle out.
 * @param {State} state
 */
function sheetOf({ puzzle, crisscross, paper, large_print, lower_case, no_key, ...state }) {
  const title = state.title || state.heading;
  const content = puzzle ? { saved: puzzle.saved, title } : { crisscross: { ...crisscross, title } };
  return { ...content, paper, large_print, lower_case, no_key };
}

function drawPreview() {
  const sheet = hasPuzzle(page.state) ? sheetOf(page.state) : null;
  if (!changed(preview, sheet)) return;
  sheetNotes = [];
  previewing.abort();
  previewing = new AbortController();
  const { signal } = previewing,
    route = page.state.puzzle ? "wordfind/save" : "crisscross/save";
  preview.ariaBusy = String(Boolean(sheet));
  if (!sheet) return preview.replaceChildren();
  const fetchPages = async () => {
    const { pages, notes } = await page.ask(route, { ...sheet, format: "svg", svg_keys: true }, signal).then(
      (file) => ({ pages: pagesOf(file), notes: file.notes }),
      ({ message }) => ({
        pages: [element("p", { className: "problems" }, ...page.controls.linked(capitalised(message)))],
        notes: [],
      }),
    );
    if (signal.aborted) return;
    sheetNotes = notes;
    page.notices.draw();
    preview.replaceChildren(...pages);
    preview.ariaBusy = "false";
  };
  setTimeout(fetchPages, preview.childElementCount ? SETTLING : 0);
}

/**
 * Makes the puzzle that the form asks for, and returns a sentence about it.
 * @param {AbortSignal} signal
 * @param {number} [seed]
 */
async function make(signal, seed) {
  const form = formOf(page.state),
    brief = { ...briefOf(form), title: page.state.title, seed };
  const route = form.kind === "crisscross" ? "crisscross/make" : "wordfind/make";
  const { heading, notes, ...reply } = await page.ask(route, brief, signal);
  const made = "saved" in reply ? { puzzle: reply, crisscross: null } : { puzzle: null, crisscross: reply.crisscross };
  const shelved = shelveEarlier(made),
    words = counted(outlineOf(made).words.length, "word");
  store.commit({ ...made, made: form, heading, notes, draft: true, edited: false });
  const cells = made.puzzle && contentsOf(made.puzzle).cells;
  const done = cells ? `Hid ${words} in ${cells.length}×${cells[0].length} cells.` : `Crossed ${words}.`;
  return done + (shelved ? " The earlier puzzle is under “Shelf…”." : "");
}

page.button("make").onclick = () =>
  page.search("Placing the words…", async (signal) => {
    page.say(await make(signal));
    page.bringIntoView(page.all(".stage")[0]);
  });

page.button("open").onclick = () =>
  chooseFile(".json,.jsonl", (file) =>
    page.attempt(async () => {
      const puzzle = await page.call("wordfind/edit", { action: "open", name: file.name, saved: await file.text() });
      const form = formFor(puzzle),
        opened = { ...form, made: form, puzzle, title: contentsOf(puzzle).title, draft: false, edited: true };
      if (store.start({ ...page.settings, ...opened })) page.say(`Opened ${file.name}.`);
    }),
  );

page.offerFiles(async (format, signal, printing) => {
  await editsDone();
  if (canFollow(page.state)) await followWords();
  else if (!hasPuzzle(page.state) || isOutdated(page.state)) {
    const outdated = isOutdated(page.state),
      { seed } = outlineOf(page.state);
    // The same seed lays the same words out as before, so a corrected clue does not change the grid.
    const done = await make(signal, Number.isSafeInteger(seed) ? seed : undefined);
    if (outdated) page.warn(`The form had changed, so the puzzle was made afresh. ${done}`);
  }
  if (format !== "html") notePrinted(); // The page to play has its own answers.
  if (page.state.puzzle?.problems.length) page.warn("This word-find has problems, which are listed in red.");
  const { state } = page,
    copies = Number(state.copies || 1);
  const kind = state.puzzle ? "wordfind" : "crisscross",
    request = { ...briefOf(state.made), ...sheetOf(state), format, svg_keys: printing };
  if (copies !== 1 && ["pdf", "svg"].includes(format))
    return page.call(`${kind}/copies`, { ...request, copies }, signal);
  if (copies !== 1 && format !== "html")
    page.warn(`A .${format} file holds only the first copy. “Print” and “PDF” give them all.`);
  return page.call(`${kind}/save`, request, signal);
});
