// Puts a puzzle on the shelf before another takes its place, unless it is only a draft.

import { hasPuzzle, outlineOf, page } from "./form.js";

/** @import { State } from "./form.js" */

/** @type {State | null} The work as it was last printed or downloaded. Its keys may be wanted on another day. */
let printed = null;

page.onSwitch(() => {
  printed = null;
});

export function notePrinted() {
  page.store.amend({ draft: false });
  printed = page.state;
}

/** Undo or an edit may take the printed puzzle off the page, or go back to when it was a draft. */
export function keepPrinted() {
  const { state } = page,
    before = printed;
  if (!before) return;
  if (state.puzzle === before.puzzle && state.crisscross === before.crisscross) {
    if (state.draft) page.store.amend({ draft: false });
    return;
  }
  printed = null;
  if (shelve(before)) page.warn("The puzzle as you printed or downloaded it is under “Shelf…”.");
}

/** @param {State} state */
function shelve(state) {
  if (page.store.shelve({ ...state, ...state.made })) return true;
  page.warn("The browser has no room for the earlier puzzle. “Undo” or “Redo” brings it back.");
  return false;
}

/**
 * Keeps the open puzzle, unless it is only a draft of the new one. Tells whether it was kept.
 * @param {Pick<State, "puzzle" | "crisscross">} made the new one
 */
export function shelveEarlier(made) {
  const { state } = page,
    [earlier, later] = [state, made].map(outlineOf);
  const outgrown =
    earlier.words.every((word) => later.words.includes(word)) &&
    earlier.clues <= later.clues &&
    [later.title, ""].includes(earlier.title);
  if (!hasPuzzle(state) || (state.draft && outgrown && state.made.kind === state.kind)) return false;
  printed = null;
  return shelve({ ...state, title: earlier.title || state.title });
}
