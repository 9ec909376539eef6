// Solves a pasted word-find, and steps through its matches.

import { ARROWS } from "../shared/controls.js";
import { counted, keysOf, linesOf, placeName, setItems, setOptions } from "../shared/dom.js";
import { GridView } from "../shared/grid.js";
import { Page, SHARED } from "../shared/page.js";
import { offerWordBox, withLayout } from "../shared/word-box.js";

const INITIAL = {
  ...SHARED,
  grid: "",
  words: "",
  layout: /** @type {import("../shared/word-table.js").Layout} */ ({}),
  language: "",
  fold_accents: false,
  directions: Object.keys(ARROWS),
  wrap: false,
  min_length: "4",
  solved: /** @type {import("./replies.js").Solved | null} */ (null),
  /** The request that `solved` answers, as JSON. */
  asked: "",
  step: 0,
};

export const page = new Page("solver", {
  initial: INITIAL,
  settings: ["language", "fold_accents", "min_length"],
  incidental: ["step"],
  nameOf: ({ grid }) => linesOf(grid)[0]?.slice(0, 80) ?? "Untitled",
  isEmpty: ({ grid, words, solved }) => !(grid || words || solved),
  upgrades: { 2: withLayout },
});
const { store } = page;
const box = offerWordBox(page, { text: "words", layout: "layout", roles: [] });
const grid = new GridView(page.part("grid"), { move: () => page.draw() });
const list = page.select("matches");

function request() {
  const { grid, directions, wrap, min_length } = page.state;
  return {
    grid,
    ...box.request(),
    directions,
    wrap,
    min_length: Number(min_length) || 1,
    ...page.words,
  };
}

/**
 * A request in one form, whichever release made it.
 * @param {object} asked
 */
const gistOf = (asked) =>
  JSON.stringify(
    Object.entries({ ...asked, tabled: null })
      .filter(([, value]) => value !== null)
      .sort(),
  );

const isOutdated = ({ asked } = page.state) => Boolean(asked) && gistOf(JSON.parse(asked)) !== gistOf(request());

/**
 * Work kept by release 0.1 has only rows, with a code point in each cell.
 * @param {import("./replies.js").Solved} solved
 */
const cellsOf = ({ cells, rows }) => cells ?? rows.map((row) => [...row]);

page.warnWhile(() => {
  const { matches = [], count = 0, notes = [] } = page.state.solved ?? {};
  const cut = matches.length < count && `Only the first ${counted(matches.length, "match", "matches")} are listed.`;
  return [cut, ...(isOutdated() ? [] : notes)];
});
page.onDraw(() => {
  const { solved, step } = page.state;
  page.showMade(Boolean(solved));
  page.part("outdated").hidden = !isOutdated();
  if (!solved) return grid.draw(0, 0);
  const { matches, count, absent } = solved,
    cells = cellsOf(solved);
  const seen = keysOf(matches.slice(0, step + 1).flatMap((match) => match.cells));
  const current = keysOf(matches[step]?.cells ?? []);
  grid.draw(cells.length, cells[0].length, (place) => {
    const text = cells[place[0]][place[1]];
    return { text, marks: { key: seen.has(String(place)), slot: current.has(String(place)), block: text === "#" } };
  });
  page.part("running").textContent = count
    ? `Match ${step + 1} of ${count}: ${matches[step].word}`
    : "No word is in the grid";
  setOptions(
    list,
    matches.map(({ word, direction, cells }, index) => [index, `${word}  ${ARROWS[direction]} ${placeName(cells[0])}`]),
  );
  list.selectedIndex = step;
  setItems(
    page.part("absent"),
    absent.map((word) => `Not found: ${word}`),
  );
});

/** @param {number} step */
function stepTo(step) {
  const { solved } = page.state;
  if (solved) store.amend({ step: Math.max(0, Math.min(step, solved.matches.length - 1)) });
}

page.button("solve").onclick = () =>
  page.search("Searching…", async (signal) => {
    const asked = request(),
      solved = await page.ask("wordfind/solve", asked, signal);
    store.commit({ solved, step: 0, asked: JSON.stringify(asked) });
    page.say(`Found ${counted(solved.count, "match", "matches")}.`);
    page.bringIntoView(page.all(".stage")[0]);
  });
page.button("previous").onclick = () => stepTo(page.state.step - 1);
page.button("next").onclick = () => stepTo(page.state.step + 1);
page.button("all").onclick = () => stepTo(Infinity);
list.onchange = () => stepTo(list.selectedIndex);
// A file has the matches that are on the screen, even if the form or the list has changed since.
page.offerFiles((format, signal) => {
  const { solved, asked, paper } = page.state,
    { wrap, language } = JSON.parse(asked || "{}");
  if (!solved) throw new Error("Press “Solve” first.");
  const solution = { cells: cellsOf(solved), matches: solved.matches, wrap, language };
  return page.call("wordfind/solution", { ...solution, format, paper }, signal);
});
