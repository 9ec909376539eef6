// A crossword as the editor keeps it. Every function leaves its arguments unchanged.

import { keysOf, lettersOf, range } from "./dom.js";

/** @import { Place } from "./dom.js" */

/**
 * @typedef {object} Crossword
 * @property {string[][]} cells The blocks and the typed letters.
 * @property {Record<string, string>} suggested The letters of the last fill, by "row,column".
 * @property {Record<string, {text: string, answer: string}>} clues Each clue and the answer that it was written
 *   for, by its slot's key. The key names the slot's first cell, so renumbering does not move a clue.
 * @property {string[]} circles
 * @property {Record<string, string>} rebus
 * @property {string} title
 * @property {string} author
 * @property {string} copyright
 * @property {string} notes
 */

/**
 * @typedef {Crossword & {symmetry: boolean, list: string, min_score: string, ban: string[], paper: string}} State
 * @typedef {Omit<Crossword, "cells" | "suggested" | "clues"> & {rows: string[], clues: Record<string, string>}}
 *   CrosswordDocument A crossword as the server reads and writes it.
 * @typedef {"A" | "D"} Way Across or down.
 * @typedef {{name: string, key: string, number: number, way: Way, places: Place[]}} Slot
 *   For example, the name "1A" and the key "0,1A".
 */

export const BLOCK = "#",
  EMPTY = ".";
export const STEP = { A: [0, 1], D: [1, 0] };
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
  clues: {},
  circles: [],
  rebus: {},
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
export const holds = (slot, place) => slot.places.some((other) => String(other) === String(place));
/** @param {string[][]} cells */
const placesOf = (cells) => cells.flatMap((line, row) => line.map((_, column) => [row, column]));

/**
 * Lists the cells from a place up to the next block, or none if the place does not start a run.
 * @param {string[][]} cells
 * @param {Place} place
 * @param {number[]} step
 */
function runFrom(cells, [row, column], [down, right]) {
  /** @type {Place[]} */
  const places = [];
  if (cellAt(cells, [row - down, column - right]) !== BLOCK) return places;
  for (; cellAt(cells, [row, column]) !== BLOCK; row += down, column += right) places.push([row, column]);
  return places;
}

/**
 * Lists the slots across, then down, numbered as the library numbers them.
 * @param {string[][]} cells
 */
export function slotsOf(cells) {
  /** @type {Record<Way, Slot[]>} */
  const slots = { A: [], D: [] };
  let number = 0;
  for (const start of placesOf(cells)) {
    const runs = WAYS.map((way) => ({ way, places: runFrom(cells, start, STEP[way]) })).filter(
      ({ places }) => places.length > 1,
    );
    if (runs.length) number += 1;
    for (const { way, places } of runs) slots[way].push({ name: number + way, key: start + way, number, way, places });
  }
  return [...slots.A, ...slots.D];
}

/**
 * Returns the changes that write some cells. Suggested words that no longer fit are erased.
 * @param {Crossword} state
 * @param {[Place, string][]} writes
 */
export function written(state, writes) {
  const cells = state.cells.map((row) => [...row]),
    slots = slotsOf(state.cells);
  const suggested = { ...state.suggested },
    rebus = { ...state.rebus };
  for (const [place, cell] of writes) {
    if (cell !== letterAt(state, place)) {
      const [row, column] = place,
        opened = cellAt(state.cells, place) === BLOCK;
      const touched = opened
        ? [
            [row - 1, column],
            [row + 1, column],
            [row, column - 1],
            [row, column + 1],
          ]
        : [place];
      const spoiled = cell === EMPTY && !opened ? [] : slots.filter((slot) => touched.some((at) => holds(slot, at)));
      for (const at of spoiled.flatMap((slot) => slot.places)) delete suggested[String(at)];
      delete rebus[String(place)];
    }
    delete suggested[String(place)];
    cells[place[0]][place[1]] = cell;
  }
  const circles = state.circles.filter((key) => cellAt(cells, key.split(",").map(Number)) !== BLOCK);
  return { cells, suggested, rebus, circles };
}

/**
 * @param {State} state
 * @param {Place} place
 */
export function blockToggled(state, [row, column]) {
  const { cells, symmetry } = state,
    cell = cells[row][column] === BLOCK ? EMPTY : BLOCK;
  const twin = [cells.length - 1 - row, cells[0].length - 1 - column];
  const twinToo = symmetry && (cell === BLOCK || cellAt(cells, twin) === BLOCK);
  const places = twinToo ? [[row, column], twin] : [[row, column]];
  return written(
    state,
    places.map((place) => [place, cell]),
  );
}

/**
 * Returns the changes that type a word into a slot. Rebus cells stay as they are.
 * @param {Crossword} state
 * @param {Slot} slot
 * @param {string} word
 */
export function entered(state, slot, word) {
  const letters = [...word];
  return written(
    state,
    slot.places.flatMap((place) => {
      const [letter] = letters.splice(0, state.rebus[String(place)]?.match(/\p{L}/gu)?.length ?? 1);
      return String(place) in state.rebus ? [] : [[place, letter]];
    }),
  );
}

/**
 * Returns the changes that erase a word and the last fill, or null if the word is not in the grid.
 * Letters that other typed words use are kept, unless that would keep the whole word.
 * @param {Crossword} state
 * @param {string} word
 */
export function erased(state, word) {
  const slots = slotsOf(state.cells);
  const holders = slots.filter((slot) => answerOf(state, slot) === word);
  if (!holders.length) return null;
  const typed = slots.filter(({ places }) => places.every((place) => cellAt(state.cells, place) !== EMPTY));
  const spared = keysOf(typed.filter((slot) => !holders.includes(slot)).flatMap(({ places }) => places));
  const emptied = holders
    .filter((slot) => typed.includes(slot))
    .flatMap(({ places }) => {
      const own = places.filter((place) => !spared.has(String(place)));
      return own.length ? own : places;
    });
  return {
    ...written(
      state,
      emptied.map((place) => [place, EMPTY]),
    ),
    suggested: {},
  };
}

/** @param {Crossword} state */
export const withFill = (state) =>
  state.cells.map((line, row) => line.map((_, column) => letterAt(state, [row, column])));

/**
 * @param {string[][]} cells
 * @param {string[]} rows
 */
export function suggestions(cells, rows) {
  const filled = rows.map(lettersOf);
  const empty = placesOf(cells).filter((place) => cellAt(cells, place) === EMPTY);
  return Object.fromEntries(empty.map((place) => [place, cellAt(filled, place)]));
}

/** @param {string[][]} cells */
const rowsOf = (cells) => cells.map((row) => row.join(""));

/**
 * Returns what a search starts from: the typed letters, without the last fill.
 * @param {Crossword} state
 */
export const typedDocument = ({ cells, rebus }) => ({ rows: rowsOf(cells), rebus });

/**
 * @param {Crossword} state
 * @returns {CrosswordDocument}
 */
export function toDocument(state) {
  const { title, author, copyright, notes, circles, rebus } = state;
  const clues = slotsOf(state.cells).map((slot) => [slot.name, state.clues[slot.key]?.text ?? ""]);
  return {
    rows: rowsOf(withFill(state)),
    title,
    author,
    copyright,
    notes,
    circles,
    rebus,
    clues: Object.fromEntries(clues),
  };
}

/**
 * @param {CrosswordDocument} document
 * @returns {Crossword}
 */
export function fromDocument({ rows, clues, ...rest }) {
  const state = { ...rest, cells: rows.map(lettersOf), suggested: {}, clues: {} };
  const kept = slotsOf(state.cells).map((slot) => [
    slot.key,
    { text: clues[slot.name] ?? "", answer: answerOf(state, slot) },
  ]);
  return { ...state, clues: Object.fromEntries(kept) };
}
