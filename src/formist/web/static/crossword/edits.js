// The edits of a crossword. Each function returns the changes to commit, and leaves its arguments as they are.

import { isWord, keysOf, lettersOf, placeOf } from "../shared/dom.js";
import * as model from "./model.js";

/** @import { Crossword, Slot, Way } from "./model.js" */
/** @import { Place } from "../shared/dom.js" */

const { BARS, BLOCK, EMPTY, STEP, cellAt, cellsOf, holds, slotsOf } = model;

/**
 * The suggested letters, without the words that pass through any of these places.
 * @param {Record<string, string>} suggested
 * @param {Slot[]} slots
 * @param {Place[]} places
 */
function spoiled(suggested, slots, places) {
  const gone = cellsOf(slots.filter((slot) => places.some((at) => holds(slot, at))));
  return Object.fromEntries(Object.entries(suggested).filter(([key]) => !gone.has(key)));
}

/**
 * Writes some cells. Suggested words that no longer fit are erased.
 * @param {Crossword} state
 * @param {[Place, string][]} writes
 * @param {Record<string, string>} rebuses the text of those that are rebus cells
 */
export function written(state, writes, rebuses = {}) {
  const cells = state.cells.map((row) => [...row]),
    rebus = { ...state.rebus },
    keys = keysOf(writes.map(([place]) => place));
  /** @type {Place[]} */
  const touched = [];
  for (const [place, cell] of writes) {
    const [row, column] = place;
    if (cellAt(state.cells, place) === BLOCK)
      touched.push([row - 1, column], [row + 1, column], [row, column - 1], [row, column + 1]);
    else if (
      cell !== EMPTY &&
      (cell !== model.letterAt(state, place) || rebus[String(place)] !== rebuses[String(place)])
    )
      touched.push(place);
    delete rebus[String(place)];
    cells[row][column] = cell;
  }
  const suggested = spoiled(state.suggested, slotsOf(state), touched);
  for (const key of keys) delete suggested[key];
  const changes = { cells, suggested, rebus: { ...rebus, ...rebuses }, ...marksLeft(state, cells) };
  const kept = state.kept.filter((key) => !keys.has(key));
  return { ...changes, kept, clues: answered({ ...state, ...changes }, keys) };
}

/**
 * Whether there are two open cells for a bar to part. Anywhere else it could not be seen.
 * @type {(cells: string[][], place: Place, way: Way) => boolean}
 */
const hasRoomForBar = (cells, [row, column], way) =>
  ![cellAt(cells, [row, column]), cellAt(cells, [row + STEP[way][0], column + STEP[way][1]])].includes(BLOCK);

/**
 * The marks that no block of these cells hides.
 * @param {Crossword} state
 * @param {string[][]} cells
 */
function marksLeft(state, cells) {
  const isOpen = (/** @type {string} */ key) => cellAt(cells, placeOf(key)) !== BLOCK;
  const bars = (/** @type {Way} */ way) => state[BARS[way]].filter((key) => hasRoomForBar(cells, placeOf(key), way));
  return {
    circles: state.circles.filter(isOpen),
    given: state.given.filter(isOpen),
    shading: Object.fromEntries(Object.entries(state.shading).filter(([key]) => isOpen(key))),
    bars_right: bars("A"),
    bars_below: bars("D"),
  };
}

/**
 * @param {Crossword} state
 * @param {Place[]} places
 */
export const erased = (state, places) =>
  written(
    state,
    places.map((place) => [place, EMPTY]),
  );

/**
 * A clue that was written before its answer belongs to the answer that its constructor then types.
 * @param {Crossword} state
 * @param {Set<string>} keys the cells that were just typed
 */
function answered(state, keys) {
  const clues = { ...state.clues };
  for (const slot of slotsOf(state)) {
    const clue = clues[slot.key],
      parts = model.linked(state, slot);
    if (!clue || !parts.every((part) => model.isTyped(state, part))) continue;
    if (![...cellsOf(parts)].some((key) => keys.has(key))) continue;
    const answer = model.wholeAnswerOf(state, slot);
    if (model.completes(clue.answer, answer)) clues[slot.key] = { ...clue, answer };
  }
  return clues;
}

/**
 * @param {Crossword} state
 * @param {Place} place
 * @param {string} symmetry
 */
export function blockToggled(state, [row, column], symmetry) {
  const { cells } = state,
    cell = cells[row][column] === BLOCK ? EMPTY : BLOCK;
  const twin = model.imageOf(cells, [row, column], symmetry);
  const twinToo = cell === BLOCK || cellAt(cells, twin) === BLOCK;
  return written(
    state,
    (twinToo ? [[row, column], twin] : [[row, column]]).map((place) => [place, cell]),
  );
}

/**
 * Places or removes the bar after a cell. It gives null at a block or the grid's edge, where a bar would mean nothing.
 * @param {Crossword} state
 * @param {Place} place
 * @param {Way} way the direction of the run that the bar ends
 * @param {string} symmetry
 */
export function barToggled(state, [row, column], way, symmetry) {
  const { cells } = state,
    [down, right] = STEP[way];
  if (!hasRoomForBar(cells, [row, column], way)) return null;
  // A bar belongs to the first of the two cells that it parts, which symmetry may swap.
  const [one, other] = [0, 1].map((n) => model.imageOf(cells, [row + n * down, column + n * right], symmetry));
  const twin = one.map((at, axis) => Math.min(at, other[axis]));
  const places = [[row, column], twin].filter((place) => hasRoomForBar(cells, place, way)),
    keys = keysOf(places);
  const bars = state[BARS[way]],
    others = bars.filter((key) => !keys.has(key));
  const sides = places.flatMap(([r, c]) => [
    [r, c],
    [r + down, c + right],
  ]);
  const slots = slotsOf(state).filter((slot) => slot.way === way);
  return {
    [BARS[way]]: bars.includes(`${row},${column}`) ? others : [...others, ...keys],
    suggested: spoiled(state.suggested, slots, sides),
  };
}

/**
 * Marks some cells, or takes their marks away if all have one.
 * @param {Crossword} state
 * @param {"circles" | "given"} mark
 * @param {string[]} keys of open cells
 */
export function markToggled(state, mark, keys) {
  const others = state[mark].filter((key) => !keys.includes(key));
  return { [mark]: keys.every((key) => state[mark].includes(key)) ? others : [...others, ...keys] };
}

/**
 * Shades some cells, or clears them if all are shaded.
 * @param {Crossword} state
 * @param {string[]} keys of open cells
 * @param {string} colour
 */
export function shadingToggled({ shading }, keys, colour) {
  const others = Object.entries(shading).filter(([key]) => !keys.includes(key));
  const added = keys.every((key) => key in shading) ? [] : keys.map((key) => [key, colour]);
  return { shading: Object.fromEntries([...others, ...added]) };
}

/**
 * Says in which slots an answer goes on. A clue that its constructor wrote is then for the whole of it.
 * @param {Crossword} state
 * @param {Slot} slot
 * @param {Slot[]} rest
 */
export function relinked(state, slot, rest) {
  const { [slot.key]: _, ...links } = state.links,
    clue = state.clues[slot.key];
  if (rest.length) links[slot.key] = rest.map(({ key }) => key);
  if (!clue || clue.ours || model.isStale(state, slot)) return { links };
  const answer = model.wholeAnswerOf({ ...state, links }, slot);
  return { links, clues: { ...state.clues, [slot.key]: { ...clue, answer, enumeration: undefined } } };
}

/**
 * Puts text in one cell. The grid has the first letter of a rebus or, if it has none, the cell's own or X.
 * @param {Crossword} state
 * @param {Place} place
 * @param {string} text
 */
export function rebusWritten(state, place, text) {
  const letters = lettersOf(text),
    plain = letters.length < 2 && (!text || isWord(text));
  const standIn = [...letters, cellAt(state.cells, place)].find(isWord) ?? "X";
  return written(state, [[place, text ? standIn : EMPTY]], plain ? {} : { [String(place)]: text });
}

/**
 * How many of a word's letters a cell takes.
 * @type {(state: Crossword, place: Place) => number}
 */
const widthOf = ({ rebus }, place) => (isWord(rebus[String(place)] ?? "") ? lettersOf(rebus[String(place)]).length : 1);
/** @type {(state: Crossword, places: Place[]) => number} */
export const roomIn = (state, places) => places.reduce((sum, place) => sum + widthOf(state, place), 0);

/**
 * Types letters into cells. A rebus cell takes as many as it has.
 * @param {Crossword} state
 * @param {Place[]} places
 * @param {string[]} letters
 */
export function entered(state, places, letters) {
  const left = [...letters];
  /** @type {Record<string, string>} */
  const rebuses = {};
  /** @type {[Place, string][]} */
  const writes = [];
  for (const place of places) {
    const taken = left.splice(0, widthOf(state, place)),
      symbol = String(place) in state.rebus && taken.join("") === cellAt(state.cells, place);
    if (!taken.length || symbol) continue;
    if (taken.length > 1) rebuses[String(place)] = taken.join("");
    writes.push([place, taken[0]]);
  }
  return written(state, writes, rebuses);
}

/**
 * The cells of some slots that no other typed entry uses.
 * @param {Crossword} state
 * @param {Slot[]} chosen
 */
export function ownPlaces(state, chosen) {
  const others = slotsOf(state).filter(
    (slot) => model.isTyped(state, slot) && !chosen.some(({ key }) => key === slot.key),
  );
  const used = cellsOf(others);
  return chosen.flatMap(({ places }) => places).filter((place) => !used.has(String(place)));
}

/**
 * Shows letters as a fill's, in place of whatever their cells held.
 * @param {Crossword} state
 * @param {Record<string, string>} letters
 */
export const refilled = (state, letters) => ({
  cells: state.cells.map((line, row) => line.map((cell, column) => (`${row},${column}` in letters ? EMPTY : cell))),
  suggested: { ...state.suggested, ...letters },
  kept: state.kept.filter((key) => !(key in letters)),
});

/** @param {Crossword} state */
export const fillKept = (state) => ({
  cells: model.withFill(state),
  suggested: {},
  kept: [...state.kept, ...Object.keys(state.suggested)],
});
