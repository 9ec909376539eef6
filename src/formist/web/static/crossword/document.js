// Converts between the editor's crossword and the one that the server reads and writes.

import { lettersOf, rowOf } from "../shared/dom.js";
import * as model from "./model.js";

/** @import { Crossword } from "./model.js" */
/** @import { CrosswordDocument, Design } from "./replies.js" */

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
  const { title, author, copyright, notes, circles, shading, given } = state;
  /** @type {Pick<CrosswordDocument, "clues" | "enumerations" | "links" | "formatting" | "our_clues">} */
  const bySlot = { clues: {}, enumerations: {}, links: {}, formatting: {}, our_clues: [] };
  for (const slot of slotsOf(state)) {
    const { name } = slot,
      clue = state.clues[slot.key],
      [, ...rest] = model.linked(state, slot);
    const holds = clue && !model.isStale(state, slot);
    bySlot.clues[name] = holds ? clue.text : "";
    if (holds && clue.formatting) bySlot.formatting[name] = clue.formatting;
    if (holds && clue.ours) bySlot.our_clues.push(name);
    if (clue?.enumeration && model.completes(clue.answer, model.wholeAnswerOf(state, slot)))
      bySlot.enumerations[name] = clue.enumeration;
    if (rest.length) bySlot.links[name] = rest.map((each) => each.name);
  }
  const grid = gridDocument(state, model.withFill(state));
  return { ...grid, title, author, copyright, notes, circles, shading, given, ...bySlot };
}

/**
 * @param {Partial<CrosswordDocument> & {rows: string[]}} document
 * @returns {Crossword}
 */
export function fromDocument({ rows, clues, enumerations, links = {}, formatting, our_clues, ...rest }) {
  const state = { ...model.blank(0, 0), ...rest, cells: rows.map(lettersOf) };
  const keys = Object.fromEntries(slotsOf(state).map(({ name, key }) => [name, key]));
  for (const [first, others] of Object.entries(links)) state.links[keys[first]] = others.map((name) => keys[name]);
  for (const slot of slotsOf(state)) {
    const { name } = slot;
    state.clues[slot.key] = {
      text: clues?.[name] ?? "",
      answer: model.wholeAnswerOf(state, slot),
      enumeration: enumerations?.[name],
      formatting: formatting?.[name],
      ours: our_clues?.includes(name) || undefined,
    };
  }
  return state;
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
 * A design, with the user's own entries as typed letters and the rest as a fill.
 * @param {Design} design
 * @param {string[]} theme
 * @returns {Crossword}
 */
export function fromDesign({ rows, clues, our_clues }, theme) {
  const full = fromDocument({ rows, clues, our_clues });
  const themed = slotsOf(full).filter((slot) => theme.includes(answerOf(full, slot)));
  const typed = model.cellsOf(themed);
  const cells = full.cells.map((line, row) =>
    line.map((cell, column) => (cell === model.BLOCK || typed.has(`${row},${column}`) ? cell : EMPTY)),
  );
  return { ...full, cells, suggested: suggestions(cells, rows) };
}
