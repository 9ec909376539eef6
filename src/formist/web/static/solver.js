// Solves a pasted word-find, and steps through its matches.

import { call } from "./api.js";
import { counted, keysOf, placeName, setItems, setOptions, splitWords } from "./dom.js";
import { GridView } from "./grid.js";
import { ARROWS, Page } from "./page.js";

/**
 * @typedef {{word: string, direction: string, cells: import("./dom.js").Place[]}} Match
 * @typedef {{rows: string[], cells?: string[][], matches: Match[], count: number, absent: string[], notes: string[]}}
 *   Solved
 * @typedef {Record<"grid" | "words" | "list" | "min_score" | "min_length", string>
 *   & {directions: string[], wrap: boolean, solved: Solved | null, step: number}} State
 * @typedef {Record<"grid" | "running" | "absent" | "solve" | "previous" | "next" | "all", HTMLElement>
 *   & {matches: HTMLSelectElement}} Parts
 */

/** @type {Page<State, Parts>} */
export const page = new Page("solver", {
  grid: "",
  words: "",
  directions: Object.keys(ARROWS),
  wrap: false,
  list: "english",
  min_score: "50",
  min_length: "4",
  solved: null,
  step: 0,
});
const { parts, store } = page;
const grid = new GridView(parts.grid, { move: () => page.draw() });

page.draw = () => {
  const { solved, step } = page.state;
  page.showMade(Boolean(solved));
  if (!solved) return grid.draw(0, 0);
  const { rows, matches, count, absent } = solved;
  // Work kept by release 0.1 has only rows, with a code point in each cell.
  const cells = solved.cells ?? rows.map((row) => [...row]);
  const seen = keysOf(matches.slice(0, step + 1).flatMap((match) => match.cells));
  const current = keysOf(matches[step]?.cells ?? []);
  grid.draw(cells.length, cells[0].length, (place) => {
    const text = cells[place[0]][place[1]];
    return { text, marks: { key: seen.has(String(place)), slot: current.has(String(place)), block: text === "#" } };
  });
  parts.running.textContent = count ? `Match ${step + 1} of ${count}: ${matches[step].word}` : "No word is in the grid";
  setOptions(
    parts.matches,
    matches.map(({ word, direction, cells }, index) => [index, `${word}  ${ARROWS[direction]} ${placeName(cells[0])}`]),
  );
  parts.matches.selectedIndex = step;
  setItems(
    parts.absent,
    absent.map((word) => `Not found: ${word}`),
  );
};

/** @param {number} step */
function stepTo(step) {
  const { solved } = page.state;
  if (solved) store.amend({ step: Math.max(0, Math.min(step, solved.matches.length - 1)) });
}

parts.solve.onclick = () =>
  page.search("Searching…", async (signal) => {
    const { grid, words, directions, wrap, min_length } = page.state;
    const request = { grid, words: splitWords(words), directions, wrap, min_length: Number(min_length) || 1 };
    const solved = await call("wordfind/solve", { ...request, ...page.words }, signal);
    const { count, matches, notes } = solved;
    if (matches.length < count) notes.push(`Only the first ${counted(matches.length, "match", "matches")} are listed.`);
    store.commit({ solved, step: 0 });
    page.say(`Found ${counted(count, "match", "matches")}.`, ...notes);
  });
parts.previous.onclick = () => stepTo(page.state.step - 1);
parts.next.onclick = () => stepTo(page.state.step + 1);
parts.all.onclick = () => stepTo(Infinity);
parts.matches.onchange = () => stepTo(parts.matches.selectedIndex);
