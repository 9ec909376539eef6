// The classroom page: makes a word-find or a criss-cross from pasted words, previews it and prints it.

import { capitalised, changed, chooseFile, counted, element } from "../shared/dom.js";
import { pagesOf } from "../shared/sheets.js";
import { tableOf } from "../shared/word-files.js";
import { editsDone } from "./edit.js";
import { briefOf, contentsOf, formFor, formOf, hasPuzzle, isOutdated, page } from "./form.js";

/** @import { State } from "./form.js" */

export { page };

const { store } = page;
const SETTLING = 150; // milliseconds without a change before the preview is drawn again
const preview = page.part("preview");
let previewing = new AbortController();

page.onDraw(() => {
  const { state } = page;
  page.showMade(hasPuzzle(state));
  for (const part of page.all("[data-kind]")) part.hidden = part.dataset.kind !== state.kind;
  page.part("packing").hidden = !state.pack;
  page.part("outdated").hidden = !isOutdated(state);
  page.part("make").textContent = hasPuzzle(state) ? "Make it afresh" : "Make puzzle";
  preview.hidden = Boolean(state.puzzle && state.editing);
  if (!preview.hidden) drawPreview();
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
  previewing.abort();
  previewing = new AbortController();
  const { signal } = previewing,
    route = page.state.puzzle ? "wordfind/save" : "crisscross/save";
  preview.ariaBusy = String(Boolean(sheet));
  if (!sheet) return preview.replaceChildren();
  const fetchPages = async () => {
    const pages = await page
      .call(route, { ...sheet, format: "svg", svg_keys: true }, signal)
      .then(pagesOf, ({ message }) => [
        element("p", { className: "problems" }, ...page.controls.linked(capitalised(message))),
      ]);
    if (signal.aborted) return;
    preview.replaceChildren(...pages);
    preview.ariaBusy = "false";
  };
  setTimeout(fetchPages, preview.childElementCount ? SETTLING : 0);
}

/**
 * What a word-find and a criss-cross both have.
 * @param {Pick<State, "puzzle" | "crisscross">} made
 */
function outlineOf({ puzzle, crisscross }) {
  if (!puzzle) {
    const { spellings = {}, clues = {}, title = "", seed } = crisscross ?? {};
    return { words: Object.keys(spellings), clues: Object.keys(clues).length, title, seed };
  }
  const { placements, title, seed } = contentsOf(puzzle);
  return {
    words: placements.map(({ word }) => word),
    clues: placements.filter(({ clue }) => clue).length,
    title,
    seed,
  };
}

/**
 * Makes the puzzle that the form asks for, and returns a sentence about it.
 * @param {AbortSignal} signal
 * @param {number} [seed]
 */
async function make(signal, seed) {
  const form = formOf(page.state),
    brief = { ...briefOf(form), title: page.state.title, seed };
  const { title: heading = "" } = await tableOf(brief, signal);
  const made =
    form.kind === "crisscross"
      ? { puzzle: null, crisscross: (await page.call("crisscross/make", brief, signal)).crisscross }
      : { puzzle: await page.call("wordfind/make", brief, signal), crisscross: null };
  const shelved = shelveEarlier(made),
    words = counted(outlineOf(made).words.length, "word");
  store.commit({ ...made, made: form, heading, draft: true });
  const cells = made.puzzle && contentsOf(made.puzzle).cells;
  const done = cells ? `Hid ${words} in ${cells.length}×${cells[0].length} cells.` : `Crossed ${words}.`;
  return done + (shelved ? " The earlier puzzle is under “Shelf…”." : "");
}

/**
 * Keeps the open puzzle, unless it is only a draft of the new one. Tells whether it was kept.
 * @param {Pick<State, "puzzle" | "crisscross">} made the new one
 */
function shelveEarlier(made) {
  const { state } = page,
    [earlier, later] = [state, made].map(outlineOf);
  const outgrown =
    earlier.words.every((word) => later.words.includes(word)) &&
    earlier.clues <= later.clues &&
    [later.title, ""].includes(earlier.title);
  if (!hasPuzzle(state) || (state.draft && outgrown && state.made.kind === state.kind)) return false;
  if (store.shelve({ ...state, ...state.made, title: earlier.title || state.title })) return true;
  page.warn("The browser has no room for the earlier puzzle. “Undo” brings it back.");
  return false;
}

page.button("make").onclick = () =>
  page.search("Placing the words…", async (signal) => {
    page.say(await make(signal));
    page.all(".stage")[0].scrollIntoView(); // On a phone the puzzle is below the form.
  });

page.button("open").onclick = () =>
  chooseFile(".json,.jsonl", (file) =>
    page.attempt(async () => {
      const puzzle = await page.call("wordfind/edit", { action: "open", name: file.name, saved: await file.text() });
      const form = formFor(puzzle),
        opened = { ...form, made: form, puzzle, title: contentsOf(puzzle).title, draft: false };
      if (!store.start({ ...page.settings, ...opened })) return;
      page.say(`Opened ${file.name}.`);
      const { cells, banned } = contentsOf(puzzle);
      if (banned || (!puzzle.mask && cells.flat().includes("#")))
        page.warn(`${file.name} has a shape or bans that the form lacks. Making it afresh would not keep them.`);
    }),
  );

page.offerFiles(async (format, signal, printing) => {
  await editsDone();
  if (!hasPuzzle(page.state) || isOutdated(page.state)) {
    const outdated = isOutdated(page.state),
      { seed } = outlineOf(page.state);
    // The same seed lays the same words out as before, so a corrected clue does not change the grid.
    const done = await make(signal, Number.isSafeInteger(seed) ? seed : undefined);
    if (outdated) page.warn(`The form had changed, so the puzzle was made afresh. ${done}`);
  }
  store.amend({ draft: false });
  if (page.state.puzzle?.problems.length) page.warn("This word-find has problems, which are listed in red.");
  const { state } = page,
    copies = Number(state.copies || 1);
  const kind = state.puzzle ? "wordfind" : "crisscross",
    request = { ...briefOf(state), ...sheetOf(state), format, svg_keys: printing };
  if (copies !== 1 && ["pdf", "svg"].includes(format))
    return page.call(`${kind}/copies`, { ...request, copies }, signal);
  if (copies !== 1) page.warn(`A .${format} file holds only the first copy. “Print” and “PDF” give them all.`);
  return page.call(`${kind}/save`, request, signal);
});
