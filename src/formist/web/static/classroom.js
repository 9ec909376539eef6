// The classroom page: makes a word-find or a criss-cross from pasted words, previews it and prints it.

import { editsDone } from "./classroom-edit.js";
import { briefOf, contentsOf, formFor, formOf, hasPuzzle, isOutdated, page } from "./classroom-form.js";
import { changed, chooseFile, counted } from "./dom.js";
import { pagesOf } from "./sheets.js";

/** @import { State } from "./classroom-form.js" */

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
function sheetOf({ puzzle, crisscross, title, paper, large_print, lower_case, no_key }) {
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
    /** @type {Element[]} */
    let pages = [];
    await page.attempt(async () => {
      pages = pagesOf(await page.call(route, { ...sheet, format: "svg", svg_keys: true }, signal));
    });
    if (signal.aborted) return;
    preview.replaceChildren(...pages);
    preview.ariaBusy = "false";
  };
  setTimeout(fetchPages, preview.childElementCount ? SETTLING : 0);
}

/** @param {Pick<State, "puzzle" | "crisscross">} made */
const wordsIn = ({ puzzle, crisscross }) =>
  puzzle ? contentsOf(puzzle).placements.map(({ word }) => word) : Object.keys(crisscross?.spellings ?? {});

/**
 * Makes the puzzle that the form asks for, and returns a sentence about it.
 * @param {AbortSignal} signal
 */
async function make(signal) {
  const form = formOf(page.state),
    brief = { ...briefOf(form), title: page.state.title };
  const made =
    form.kind === "crisscross"
      ? { puzzle: null, crisscross: (await page.call("crisscross/make", brief, signal)).crisscross }
      : { puzzle: await page.call("wordfind/make", brief, signal), crisscross: null };
  const words = wordsIn(made),
    shelved = shelveEarlier(words);
  store.commit({ ...made, made: form, edited: false });
  const cells = made.puzzle && contentsOf(made.puzzle).cells;
  const done = cells
    ? `Hid ${counted(words.length, "word")} in ${cells.length}×${cells[0].length} cells.`
    : `Crossed ${counted(words.length, "word")}.`;
  return done + (shelved ? " The earlier puzzle is under “Shelf…”." : "");
}

/**
 * A puzzle that was edited by hand, or that has mostly other words, is not a mere draft of the new one.
 * @param {string[]} words the new puzzle's
 */
function shelveEarlier(words) {
  const { state } = page,
    earlier = wordsIn(state),
    same = 2 * earlier.filter((word) => words.includes(word)).length >= earlier.length;
  if (same && !state.edited) return false;
  const title = same ? state.title : (state.crisscross ?? (state.puzzle && contentsOf(state.puzzle)))?.title;
  if (store.shelve({ ...state, ...state.made, title: title ?? "" })) return true;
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
        opened = { ...form, made: form, puzzle, title: contentsOf(puzzle).title, edited: true };
      if (store.start({ ...page.settings, ...opened })) page.say(`Opened ${file.name}.`);
    }),
  );

page.offerFiles(async (format, signal, printing) => {
  await editsDone();
  if (!hasPuzzle(page.state) || isOutdated(page.state)) {
    const outdated = isOutdated(page.state),
      done = await make(signal);
    if (outdated) page.warn(`The form had changed, so the puzzle was made afresh. ${done}`);
  }
  const { state } = page,
    copies = Number(state.copies || 1);
  const kind = state.puzzle ? "wordfind" : "crisscross",
    request = { ...briefOf(state), ...sheetOf(state), format, svg_keys: printing };
  if (copies !== 1 && ["pdf", "svg"].includes(format))
    return page.call(`${kind}/copies`, { ...request, copies }, signal);
  if (copies !== 1) page.warn(`A .${format} file holds only the first copy. “Print” and “PDF” give them all.`);
  return page.call(`${kind}/save`, request, signal);
});
