// Converts between the editor's crossword and the one that the server reads and writes.

import { lettersOf, rowOf } from "../shared/dom.js";
import * as model from "./model.js";

/** @import { Crossword } from "./model.js" */
/** @import { CrosswordDocument } from "./replies.js" */

const { EMPTY, answerOf, cellAt, placesOf, slotsOf } = model;

/**
 * What a search starts from: by default the typed letters, without the last fill.
 * @param {Crossword} state
 */
export const gridDocument = ({ cells, rebus, bars_right, bars_below }, letters = cells) => ({
  rows: letters.map(rowOf),
  rebus,
  bars_right,
  bars_below,
});

/**
 * The whole puzzle. A clue that was written for another answer is left out.
 * @param {Crossword} state
 * @returns {CrosswordDocument}
 */
export function toDocument(state) {
  const { title, author, copyright, notes, circles } = state;
  /** @type {Pick<CrosswordDocument, "clues" | "enumerations">} */
  const { clues, enumerations } = { clues: {}, enumerations: {} };
  for (const slot of slotsOf(state)) {
    const clue = state.clues[slot.key];
    clues[slot.name] = clue && !model.isStale(state, slot) ? clue.text : "";
    if (clue?.enumeration && model.completes(clue.answer, answerOf(state, slot)))
      enumerations[slot.name] = clue.enumeration;
  }
  const grid = gridDocument(state, model.withFill(state));
  return { ...grid, title, author, copyright, notes, circles, clues, enumerations };
}

/**
 * @param {CrosswordDocument} document
 * @returns {Crossword}
 */
export function fromDocument({ rows, clues, enumerations, ...rest }) {
  const state = { ...rest, cells: rows.map(lettersOf), suggested: {}, kept: [], clues: {} };
  const given = slotsOf(state).map((slot) => [
    slot.key,
    { text: clues[slot.name] ?? "", answer: answerOf(state, slot), enumeration: enumerations[slot.name] },
  ]);
  return { ...state, clues: Object.fromEntries(given) };
}

/**
 * The letters that a fill gives the empty cells.
 * @param {string[][]} cells
 * @param {string[]} rows
 * @returns {Record<string, string>}
 */
export function suggestions(cells, rows) {
  const filled = rows.map(lettersOf);
  const empty = placesOf(cells).filter((place) => cellAt(cells, place) === EMPTY);
  return Object.fromEntries(empty.map((place) => [place, cellAt(filled, place)]));
}

/**
 * A design, with its theme entries as typed letters and the rest as a fill.
 * @param {string[]} rows
 * @param {string[]} theme
 * @returns {Crossword}
 */
export function fromDesign(rows, theme) {
  const full = { ...model.blank(0, 0), cells: rows.map(lettersOf) };
  const themed = slotsOf(full).filter((slot) => theme.includes(answerOf(full, slot)));
  const typed = model.cellsOf(themed);
  const cells = full.cells.map((line, row) =>
    line.map((cell, column) => (cell === model.BLOCK || typed.has(`${row},${column}`) ? cell : EMPTY)),
  );
  return { ...full, cells, suggested: suggestions(cells, rows) };
}
