// What the parts of the crossword editor share: its page, where the constructor is, and the live advice.

import { keysOf } from "../shared/dom.js";
import { Page, SHARED } from "../shared/page.js";
import { listsEdition } from "../shared/personal.js";
import { makeTabs } from "../shared/tabs.js";
import { Advice } from "./advice.js";
import { gridDocument, toDocument } from "./document.js";
import { ownPlaces } from "./edits.js";
import * as model from "./model.js";

/** @import { Slot, Way } from "./model.js" */

/** These are the puzzle's own, but a new puzzle starts with those of the last. */
const SETTINGS = {
  symmetry: "half-turn",
  language: "",
  no_dupes: true,
  max_shared_substring: "",
  enumerate: false,
  large_print: false,
  no_key: false,
};
const INITIAL = {
  ...SHARED,
  ...SETTINGS,
  ...model.blank(15, 15),
  list: "crossword",
  min_score: "0",
  weak: "50",
  personal: "",
  polish: "5",
  contact: "",
  ban: /** @type {string[]} */ ([]),
  retype: false,
  /** The theme entries as they were typed, which show where their words break. */
  theme: /** @type {string[]} */ ([]),
  /** The words that the grid was designed around, used or not. */
  entries: /** @type {import("./replies.js").Entry[]} */ ([]),
};

/** @typedef {typeof INITIAL} State */

/** @param {State} state */
export const hasBlankGrid = ({ cells, suggested, circles, shading, given, bars_right, bars_below }) =>
  cells.flat().every((cell) => cell === model.EMPTY) &&
  ![...Object.keys({ ...suggested, ...shading }), ...circles, ...given, ...bars_right, ...bars_below].length;

export const page = new Page("crossword", {
  initial: INITIAL,
  settings: /** @type {(keyof State)[]} */ (Object.keys(SETTINGS)),
  nameOf(/** @type {State} */ state) {
    const { title, cells } = state,
      entries = model.slotsOf(state).map((slot) => model.answerOf(state, slot));
    const longest = entries.filter((word) => !word.includes(model.EMPTY)).sort((a, b) => b.length - a.length)[0];
    return `${title.trim() || longest || "Untitled"} (${cells.length}×${cells[0].length})`;
  },
  isEmpty: (/** @type {State} */ state) =>
    hasBlankGrid(state) &&
    !(state.title + state.copyright + state.notes) &&
    !Object.values(state.clues).some(({ text }) => text),
  upgrades: {
    // Version 1 allowed dupes, and its work goes on as it began.
    1: (/** @type {State} */ state) => ({ ...state, no_dupes: false }),
    // Symmetry was only on or off.
    2: (/** @type {State} */ state) => ({ ...state, symmetry: state.symmetry ? "half-turn" : "none" }),
  },
});
export const tabs = makeTabs(page.part("tabs"), () => page.draw());
export const advice = new Advice(page);

export const view = {
  cursor: [0, 0],
  /** @type {Way} */
  way: "A",
  /** @type {Slot[]} */
  slots: [],
  /** @type {Slot | undefined} The slot at the cursor. */
  slot: undefined,
  /** @type {Set<string>} */
  selected: new Set(),
};

export const currentAnswer = () => (view.slot ? model.answerOf(page.state, view.slot) : model.EMPTY);
/** The list with the personal one on top, and the puzzle's bans. */
export const words = () => {
  const { personal, ban, language } = page.state;
  return { ...page.words, personal: personal.trim(), ban, language: language || null };
};
/** What a fill must keep, and so a candidate too. */
export const rules = () => {
  const { no_dupes, max_shared_substring: most } = page.state;
  return { no_dupes, max_shared_substring: most ? Number(most) : null };
};
/** What a fill starts from. */
export const request = () => ({ crossword: gridDocument(page.state), ...words(), ...rules() });
/** What polishing and refilling start from, which includes the fill. */
export const basis = () => [request(), page.state.suggested];

/**
 * A typed entry would be its slot's only candidate, so the letters that no other entry needs are left out.
 * @param {Slot} slot
 */
function requestFor(slot) {
  const { state } = page,
    own = keysOf(model.isTyped(state, slot) ? ownPlaces(state, [slot]) : []);
  const open = (/** @type {string} */ key) => own.has(key) && !(key in state.rebus);
  const letters = state.cells.map((line, r) => line.map((cell, c) => (open(`${r},${c}`) ? model.EMPTY : cell)));
  return { crossword: gridDocument(state, letters), ...words(), ...rules(), slot: slot.name };
}

let edition = listsEdition();

page.onDraw(() => {
  const { state } = page;
  if (!state.cells[view.cursor[0]]?.[view.cursor[1]]) view.cursor = [0, 0];
  view.slots = model.slotsOf(state);
  const crossing = view.slots.filter((slot) => model.holds(slot, view.cursor));
  view.slot = crossing.find((slot) => slot.way === view.way) ?? crossing[0];
  if (edition !== listsEdition()) advice.forget();
  edition = listsEdition();
  const puzzle = { crossword: toDocument(state), ...words(), symmetry: state.symmetry };
  const proving = !page.searching && tabs.Words.ariaSelected === "true";
  advice.follow({ slot: view.slot && requestFor(view.slot), grid: request(), puzzle }, proving);
});
