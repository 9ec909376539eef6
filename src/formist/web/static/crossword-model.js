// A crossword as the editor keeps it. Every function leaves its arguments unchanged.
//
// `cells` holds blocks and typed letters, and `suggested` the letters of the last fill, by
// "row,column". Clues are kept by their slot's first cell, so renumbering does not move them.

import { range } from "./dom.js";

export const BLOCK = "#", EMPTY = ".";
export const STEP = { A: [0, 1], D: [1, 0] };

export const blank = (height, width) => ({
  cells: range(height).map(() => Array(width).fill(EMPTY)),
  suggested: {}, clues: {}, circles: [], rebus: {}, title: "", author: "", copyright: "", notes: "",
});

export const cellAt = (cells, [row, column]) => cells[row]?.[column] ?? BLOCK;
export const letterAt = (state, place) => state.suggested[place] ?? cellAt(state.cells, place);
export const answerOf = (state, slot) => slot.places.map((place) => state.rebus[place] ?? letterAt(state, place)).join("");
export const holds = (slot, place) => slot.places.some((other) => String(other) === String(place));
const placesOf = (cells) => cells.flatMap((line, row) => line.map((_, column) => [row, column]));

function runFrom(cells, [row, column], [down, right]) {
  const places = [];
  if (cellAt(cells, [row - down, column - right]) !== BLOCK) return places;
  for (; cellAt(cells, [row, column]) !== BLOCK; row += down, column += right) places.push([row, column]);
  return places;
}

/** The slots across, then down, numbered as the library numbers them. */
export function slotsOf(cells) {
  const slots = { A: [], D: [] };
  let number = 0;
  for (const start of placesOf(cells)) {
    const runs = Object.keys(STEP).map((way) => [way, runFrom(cells, start, STEP[way])]).filter(([, run]) => run.length > 1);
    if (runs.length) number += 1;
    for (const [way, places] of runs) slots[way].push({ name: number + way, key: start + way, number, way, places });
  }
  return [...slots.A, ...slots.D];
}

/** The changes that write [place, cell] pairs. Suggested words that they spoil are rubbed out. */
export function written(state, entries) {
  const cells = state.cells.map((row) => [...row]), slots = slotsOf(state.cells);
  const suggested = { ...state.suggested }, rebus = { ...state.rebus };
  for (const [place, cell] of entries) {
    if (cell !== letterAt(state, place)) {
      const [row, column] = place, opened = cellAt(state.cells, place) === BLOCK;
      const touched = opened ? [[row - 1, column], [row + 1, column], [row, column - 1], [row, column + 1]] : [place];
      const spoiled = cell === EMPTY && !opened ? [] : slots.filter((slot) => touched.some((at) => holds(slot, at)));
      for (const at of spoiled.flatMap((slot) => slot.places)) delete suggested[at];
      delete rebus[place];
    }
    delete suggested[place];
    cells[place[0]][place[1]] = cell;
  }
  const circles = state.circles.filter((key) => cellAt(cells, key.split(",")) !== BLOCK);
  return { cells, suggested, rebus, circles };
}

export function blockToggled(state, [row, column]) {
  const { cells, symmetry } = state, cell = cells[row][column] === BLOCK ? EMPTY : BLOCK;
  const twin = [cells.length - 1 - row, cells[0].length - 1 - column];
  const twinToo = symmetry && (cell === BLOCK || cellAt(cells, twin) === BLOCK);
  return written(state, [[[row, column], cell], ...(twinToo ? [[twin, cell]] : [])]);
}

/** The changes that type a word into a slot, around any rebus. */
export function entered(state, slot, word) {
  const letters = [...word];
  return written(state, slot.places.flatMap((place) => {
    const [letter] = letters.splice(0, state.rebus[place]?.match(/\p{L}/gu)?.length ?? 1);
    return place in state.rebus ? [] : [[place, letter]];
  }));
}

export const withFill = (state) => state.cells.map((line, row) => line.map((_, column) => letterAt(state, [row, column])));

export function suggestions(cells, rows) {
  const filled = rows.map((row) => [...row]);
  const empty = placesOf(cells).filter((place) => cellAt(cells, place) === EMPTY);
  return Object.fromEntries(empty.map((place) => [place, cellAt(filled, place)]));
}

const rowsOf = (cells) => cells.map((row) => row.join(""));

/** What a search starts from: the typed letters alone. */
export const typedDocument = ({ cells, rebus }) => ({ rows: rowsOf(cells), rebus });

export function toDocument(state) {
  const { title, author, copyright, notes, circles, rebus } = state;
  const clues = slotsOf(state.cells).map((slot) => [slot.name, state.clues[slot.key]?.text ?? ""]);
  return { rows: rowsOf(withFill(state)), title, author, copyright, notes, circles, rebus, clues: Object.fromEntries(clues) };
}

export function fromDocument({ rows, clues, ...rest }) {
  const state = { ...rest, cells: rows.map((row) => [...row]), suggested: {} };
  const kept = slotsOf(state.cells).map((slot) => [slot.key, { text: clues[slot.name] ?? "", answer: answerOf(state, slot) }]);
  return { ...state, clues: Object.fromEntries(kept) };
}
