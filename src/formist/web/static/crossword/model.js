// A crossword as the editor keeps it, with its slots and clues. No function changes its arguments.

import { keysOf, lettersOf, range } from "../shared/dom.js";

/** @import { Place } from "../shared/dom.js" */

/**
 * @typedef {object} Crossword
 * @property {string[][]} cells The blocks and the typed letters.
 * @property {Record<string, string>} suggested The letters of the last fill, by "row,column".
 * @property {string[]} kept The cells whose letters came from a fill that was kept. A refill may change them.
 * @property {Record<string, Clue>} clues By the slot's key, which names its first cell, so that renumbering
 *   does not move a clue.
 * @property {string[]} circles
 * @property {Record<string, string>} shading Colours, as #RRGGBB.
 * @property {string[]} given The cells whose letters the solver is shown.
 * @property {Record<string, string[]>} links The keys of the slots in which an answer goes on, by its first slot's.
 * @property {Record<string, string>} rebus
 * @property {string[]} bars_right
 * @property {string[]} bars_below
 * @property {string} title
 * @property {string} author
 * @property {string} copyright
 * @property {string} notes
 */

/**
 * @typedef {[text: string, style: string[]]} Run
 * @typedef {{text: string, answer: string, enumeration?: string, formatting?: Run[], ours?: boolean}} Clue
 *   A clue, and the answer that it was written for. It is `ours` if Formist suggested it.
 * @typedef {"A" | "D"} Way Across or down.
 * @typedef {{name: string, key: string, number: number, way: Way, places: Place[]}} Slot
 *   For example, the name "1A" and the key "0,1A".
 */

export const BLOCK = "#",
  EMPTY = ".";
export const STEP = { A: [0, 1], D: [1, 0] };
/** The bars that end a run in each direction. */
export const BARS = /** @type {const} */ ({ A: "bars_right", D: "bars_below" });
/** @type {Way[]} */
const WAYS = ["A", "D"];

/**
 * @param {number} height
 * @param {number} width
 * @returns {Crossword}
 */
export const blank = (height, width) => ({
  cells: range(height).map(() => Array(width).fill(EMPTY)),
  suggested: {},
  kept: [],
  clues: {},
  circles: [],
  shading: {},
  given: [],
  links: {},
  rebus: {},
  bars_right: [],
  bars_below: [],
  title: "",
  author: "",
  copyright: "",
  notes: "",
});

/** @type {(cells: string[][], place: Place) => string} */
export const cellAt = (cells, [row, column]) => cells[row]?.[column] ?? BLOCK;
/** @type {(state: Crossword, place: Place) => string} */
export const letterAt = (state, place) => state.suggested[String(place)] ?? cellAt(state.cells, place);
/** @type {(state: Crossword, slot: Slot) => string} */
export const answerOf = (state, slot) =>
  slot.places.map((place) => state.rebus[String(place)] ?? letterAt(state, place)).join("");
/** @type {(slot: Slot, place: Place) => boolean} */
export const holds = (slot, [row, column]) => slot.places.some((place) => place[0] === row && place[1] === column);
/** @type {(state: Crossword, slot: Slot) => boolean} */
export const isTyped = (state, slot) => slot.places.every((place) => cellAt(state.cells, place) !== EMPTY);
/** @type {(state: Crossword, key: string) => boolean} */
export const isFromFill = (state, key) => key in state.suggested || state.kept.includes(key);
/** @param {string[][]} cells */
export const placesOf = (cells) => cells.flatMap((line, row) => line.map((_, column) => [row, column]));
/** @param {Slot[]} slots */
export const cellsOf = (slots) => keysOf(slots.flatMap(({ places }) => places));
/** @param {Crossword} state */
export const withFill = (state) =>
  state.cells.map((line, row) => line.map((_, column) => letterAt(state, [row, column])));
/** @param {Slot} slot */
export const slotTitle = ({ number, way }) => `${number} ${way === "A" ? "Across" : "Down"}`;
/** @param {string} answer */
export const dotted = (answer) => answer.replaceAll(EMPTY, "·");

/**
 * Lists the cells from a place up to the next block or bar, or none if the place does not start a run.
 * @param {string[][]} cells
 * @param {Place} place
 * @param {number[]} step
 * @param {Set<string>} bars
 */
function runFrom(cells, [row, column], [down, right], bars) {
  /** @type {Place[]} */
  const places = [];
  const before = [row - down, column - right];
  if (cellAt(cells, before) !== BLOCK && !bars.has(String(before))) return places;
  for (; cellAt(cells, [row, column]) !== BLOCK; row += down, column += right) {
    places.push([row, column]);
    if (bars.has(`${row},${column}`)) break;
  }
  return places;
}

/** @type {{from: unknown[], slots: Slot[]}} Each keystroke asks for the slots of one grid many times. */
let latest = { from: [], slots: [] };

/**
 * Lists the slots across, then down, numbered as the library numbers them.
 * @param {Crossword} state
 */
export function slotsOf(state) {
  const from = [state.cells, state.bars_right, state.bars_below];
  if (from.some((part, at) => part !== latest.from[at])) latest = { from, slots: numbered(state) };
  return latest.slots;
}

/** @param {Crossword} state */
function numbered(state) {
  /** @type {Record<Way, Slot[]>} */
  const slots = { A: [], D: [] };
  const bars = { A: new Set(state[BARS.A]), D: new Set(state[BARS.D]) };
  let number = 0;
  for (const start of placesOf(state.cells)) {
    const runs = WAYS.map((way) => ({ way, places: runFrom(state.cells, start, STEP[way], bars[way]) })).filter(
      ({ places }) => places.length > 1,
    );
    if (runs.length) number += 1;
    for (const { way, places } of runs) slots[way].push({ name: number + way, key: start + way, number, way, places });
  }
  return [...slots.A, ...slots.D];
}

/**
 * The slots that a slot's clue is for: itself, and those in which its answer goes on. A link lapses if one is gone.
 * @param {Crossword} state
 * @param {Slot} slot
 */
export function linked(state, slot) {
  const keys = state.links[slot.key] ?? [],
    rest = keys.flatMap((key) => slotsOf(state).find((each) => each.key === key) ?? []);
  return rest.length === keys.length ? [slot, ...rest] : [slot];
}

/**
 * The slot that has the clue of one which only continues an answer.
 * @type {(state: Crossword, slot: Slot) => Slot | undefined}
 */
export const linkStart = (state, slot) =>
  linked(state, slot)[1]
    ? undefined
    : slotsOf(state).find((x) => state.links[x.key]?.includes(slot.key) && linked(state, x)[1]);

/** @type {(state: Crossword, slot: Slot) => string} */
export const wholeAnswerOf = (state, slot) =>
  linked(state, slot)
    .map((each) => answerOf(state, each))
    .join("");

/**
 * The first slots of the links that have lost another of their slots.
 * @param {Crossword} state
 */
export const brokenLinks = (state) => slotsOf(state).filter((x) => x.key in state.links && !linked(state, x)[1]);

/**
 * The cell that symmetry pairs with this one.
 * @param {string[][]} cells
 * @param {Place} place
 * @param {string} symmetry
 */
export function imageOf(cells, [row, column], symmetry) {
  if (symmetry === "none") return [row, column];
  return [symmetry === "mirror" ? row : cells.length - 1 - row, cells[0].length - 1 - column];
}

/** @type {(cells: string[][], symmetry: string) => boolean} */
export const isSymmetric = (cells, symmetry) =>
  placesOf(cells).every(
    (at) => (cellAt(cells, at) === BLOCK) === (cellAt(cells, imageOf(cells, at, symmetry)) === BLOCK),
  );

/**
 * Whether an answer only adds letters to the one that a clue was written for.
 * @param {string} meant
 * @param {string} answer
 */
export function completes(meant, answer) {
  const [before, after] = [meant, answer].map(lettersOf);
  return before.length === after.length && before.every((letter, at) => letter === EMPTY || letter === after[at]);
}

/**
 * Whether a slot's clue was written for another answer. One that came before its answer waits until that is whole.
 * @param {Crossword} state
 * @param {Slot} slot
 */
export function isStale(state, slot) {
  const clue = state.clues[slot.key],
    answer = wholeAnswerOf(state, slot);
  if (!clue?.text || clue.answer === answer) return false;
  return !(answer.includes(EMPTY) && completes(clue.answer, answer));
}

/** @type {(state: Crossword, slots: Slot[]) => Slot[]} */
export const staleSlots = (state, slots) => slots.filter((slot) => isStale(state, slot));

/**
 * The clues whose slots are gone, each with its key.
 * @param {Crossword} state
 * @param {Slot[]} slots
 */
export const strayClues = (state, slots) =>
  Object.entries(state.clues).filter(([key, { text }]) => text && !slots.some((slot) => slot.key === key));
