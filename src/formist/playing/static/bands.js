// The straight lines of a word-find's grid, and the bands that mark them.

import { element } from "./page.js";

// How far a band that wraps goes on past the middle of its last cell.
const OVERRUN = 0.35;

/**
 * @param {number} cell
 * @param {number} width
 */
function rowAndColumn(cell, width) {
  return [Math.floor(cell / width), cell % width];
}

/**
 * The cells from one towards another, in the nearest of the eight directions, as far as the grid goes.
 * @param {number} from
 * @param {number} to
 * @param {{ width: number, cells: unknown[] }} grid
 */
export function lineTowards(from, to, { width, cells }) {
  const [[row, column], [lastRow, lastColumn]] = [rowAndColumn(from, width), rowAndColumn(to, width)];
  const [down, right] = [lastRow - row, lastColumn - column];
  const eighth = Math.PI / 4;
  const angle = Math.round(Math.atan2(down, right) / eighth) * eighth;
  const step = [Math.round(Math.sin(angle)), Math.round(Math.cos(angle))];
  const line = [from];
  for (let count = 1; count <= Math.max(Math.abs(down), Math.abs(right)); count++) {
    const along = column + count * step[1];
    const cell = (row + count * step[0]) * width + along;
    if (along < 0 || along >= width || !cells[cell]) break;
    line.push(cell);
  }
  return { cells: line, step };
}

/**
 * A band for each straight piece of a word. Where it wraps, they run towards the edge.
 * @param {{ cells: number[], step: number[] }} line
 * @param {number} width
 * @param {string} kind
 */
export function bandsAlong({ cells, step: [down, right] }, width, kind) {
  const places = cells.map((cell) => rowAndColumn(cell, width));
  const pieces = [[places[0], places[0]]];
  for (const [index, [row, column]] of places.slice(1).entries()) {
    const [lastRow, lastColumn] = places[index];
    if (row !== lastRow + down || column !== lastColumn + right) {
      pieces[pieces.length - 1][1] = [lastRow + down * OVERRUN, lastColumn + right * OVERRUN];
      pieces.push([[row - down * OVERRUN, column - right * OVERRUN]]);
    }
    pieces[pieces.length - 1][1] = [row, column];
  }
  return pieces.map(([[row, column], [lastRow, lastColumn]]) => {
    const band = element("div", { class: `band ${kind}` });
    const length = Math.hypot(lastRow - row, lastColumn - column);
    const shape = { row, column, length, angle: `${Math.atan2(down, right)}rad` };
    for (const [name, value] of Object.entries(shape)) band.style.setProperty(`--${name}`, String(value));
    return band;
  });
}
