// What the parts of the crossword editor share: its page, where the constructor is, and the live advice.

import { keysOf } from "../shared/dom.js";
import { Page, SHARED } from "../shared/page.js";
import { makeTabs } from "../shared/tabs.js";
import { Advice } from "./advice.js";
import { gridDocument, toDocument } from "./document.js";
import { ownPlaces } from "./edits.js";
import * as model from "./model.js";

/** @import { Slot, Way } from "./model.js" */

const SETTINGS = {
  personal: "",
  weak: "50",
  symmetry: true,
  no_dupes: true,
  polish: "5",
  contact: "",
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
  ban: /** @type {string[]} */ ([]),
  retype: false,
  /** The theme entries as they were typed, which show where their words break. */
  theme: /** @type {string[]} */ ([]),
};

/** @typedef {typeof INITIAL} State */

/** @param {State} state */
export const hasBlankGrid = ({ cells, suggested, circles, bars_right, bars_below }) =>
  cells.flat().every((cell) => cell === model.EMPTY) &&
  ![...Object.keys(suggested), ...circles, ...bars_right, ...bars_below].length;

export const page = new Page("crossword", {
  initial: INITIAL,
  settings: [.../** @type {(keyof State)[]} */ (Object.keys(SETTINGS)), "ban"],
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
  // Version 1 allowed dupes, and its work goes on as it began.
  upgrades: { 1: (/** @type {State} */ state) => ({ ...state, no_dupes: false }) },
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
export const words = () => ({ ...page.words, personal: page.state.personal.trim(), ban: page.state.ban });
/** What a fill starts from. */
export const request = () => ({ crossword: gridDocument(page.state), ...words(), no_dupes: page.state.no_dupes });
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
  return { crossword: gridDocument(state, letters), ...words(), slot: slot.name };
}

page.onDraw(() => {
  const { state } = page;
  if (!state.cells[view.cursor[0]]?.[view.cursor[1]]) view.cursor = [0, 0];
  view.slots = model.slotsOf(state);
  const crossing = view.slots.filter((slot) => model.holds(slot, view.cursor));
  view.slot = crossing.find((slot) => slot.way === view.way) ?? crossing[0];
  advice.follow({
    slot: view.slot && requestFor(view.slot),
    grid: { crossword: gridDocument(state), ...words() },
    puzzle: { crossword: toDocument(state), ...words() },
  });
});
