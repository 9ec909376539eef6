// The word-square editor. It runs two searches side by side: one for the best squares, and one to count them all.

import { call } from "./api.js";
import { counted, element, range, saveFile, setOptions } from "./dom.js";
import { GridView } from "./grid.js";
import { Page } from "./page.js";

/** @import { Fill, Replies } from "./api.js" */

/**
 * @typedef {object} Found What the two searches have reported so far.
 * @property {string} question The request that they answer, as JSON.
 * @property {Fill[]} [squares]
 * @property {boolean} [ranked] Whether the search for the best squares finished.
 * @property {number} [count]
 * @property {number} [progress]
 * @property {boolean} [complete] Whether the count finished.
 */

/**
 * @typedef {Record<"kind" | "height" | "width" | "list" | "min_score", string>
 *   & {diagonals: boolean, allow_repeats: boolean, letters: Record<string, string>, found: Found | null}} State
 * @typedef {Record<"grid" | "wide" | "diagonal" | "count" | "ranking" | "squares", HTMLElement>
 *   & Record<"search" | "clear" | "save", HTMLButtonElement> & {progress: HTMLProgressElement}} Parts
 */

/** @type {Page<State, Parts>} */
export const page = new Page("squares", {
  kind: "symmetric",
  height: "5",
  width: "6",
  diagonals: false,
  allow_repeats: false,
  list: "english",
  min_score: "50",
  letters: {},
  found: null,
});
const { parts, store } = page;
const SIDES = range(11).map((index) => [index + 2, index + 2]);
const SETTLING = 300; // milliseconds without a change before the search starts again
for (const select of page.all("[data-sides]")) setOptions(/** @type {HTMLSelectElement} */ (select), SIDES);

const grid = new GridView(parts.grid, {
  move: () => page.draw(),
  letter(letter) {
    write(letter);
    grid.step([0, 1]);
  },
  erase(backwards) {
    if (backwards && !letterAt(grid.cursor)) grid.step([0, -1]);
    write("");
  },
});

const isRectangle = () => page.state.kind === "rectangle";
const size = () => [page.state.height, isRectangle() ? page.state.width : page.state.height].map(Number);
/** @param {import("./dom.js").Place} place */
const letterAt = (place) => page.state.letters[String(place)] ?? "";

/** @param {string} letter */
function write(letter) {
  const mirror = page.state.kind === "symmetric" ? { [String(grid.cursor.toReversed())]: letter } : {};
  store.commit({ letters: { ...page.state.letters, [String(grid.cursor)]: letter, ...mirror } });
}

function question() {
  const { kind, diagonals, allow_repeats } = page.state,
    [height, width] = size();
  const rows = range(height).map((row) =>
    range(width)
      .map((column) => letterAt([row, column]) || ".")
      .join(""),
  );
  return {
    rows,
    double: kind !== "symmetric" && height === width,
    diagonals: diagonals && !isRectangle(),
    allow_repeats,
    ...page.words,
  };
}

/** @type {string | null} */
let asked = null;
let timer = 0;

page.draw = () => {
  parts.wide.hidden = !isRectangle();
  parts.diagonal.hidden = isRectangle();
  const [height, width] = size();
  grid.draw(height, width, (place) => ({ text: letterAt(place), marks: {} }));
  const now = JSON.stringify(question()),
    { found } = page.state;
  const fresh = found?.question === now ? found : null;
  if (asked !== null && asked !== now) {
    clearTimeout(timer);
    if (!fresh || page.searching) timer = setTimeout(search, SETTLING);
  }
  asked = now;
  drawFound(fresh);
};

/** @param {Found | null} found */
function drawFound(found) {
  const { squares = [], ranked, progress = 0 } = found ?? {};
  page.showMade(Boolean(found));
  parts.count.textContent = found ? countText(found) : "";
  parts.progress.hidden = !found || found.complete || !page.searching;
  parts.progress.value = progress;
  parts.ranking.textContent = !squares.length
    ? ""
    : `The best ${ranked ? "of all" : "so far"}, by the mean score of their words:`;
  parts.squares.replaceChildren(
    ...squares.map(({ rows, score }) =>
      element(
        "li",
        {},
        element("pre", {}, rows.join("\n")),
        element("p", { className: "hint" }, `score ${score.toFixed(1)}`),
      ),
    ),
  );
  parts.save.hidden = !squares.length;
}

/** @param {Found} found */
function countText({ count = 0, complete, squares = [] }) {
  const noun = isRectangle() ? "rectangle" : "square";
  if (complete) return count ? counted(count, noun) : `There is no such ${noun} in this list`;
  const least = Math.max(count, squares.length);
  if (page.searching) return `${counted(least, noun)} so far…`;
  return least ? `At least ${counted(least, noun)}: stopped early` : "Stopped early: none so far, but some may exist";
}

function search() {
  clearTimeout(timer);
  const request = question();
  return page.search("Searching…", async (signal) => {
    /** @type {Found} */
    let found = { question: JSON.stringify(request) };
    /** @param {Partial<Found>} news */
    const note = (news) => {
      if (signal.aborted) return;
      found = { ...found, ...news };
      store.amend({ found });
    };
    /** @param {Replies["squares"]} reply */
    const best = ({ squares = [], status }) => note({ squares, ranked: status === "finished" });
    /** @param {Replies["squares"]} reply */
    const tally = ({ count, progress, status }) => note({ count, progress, complete: status === "finished" });
    note({});
    await Promise.all([
      call("squares", request, signal, best).then(best),
      call("squares", { ...request, count: true }, signal, tally).then(tally),
    ]).catch((error) => {
      if (!signal.aborted && !found.squares?.length) store.amend({ found: null });
      throw error;
    });
    page.say(found.complete && found.ranked ? "Finished." : "Stopped before the search finished.");
  });
}

parts.search.onclick = search;
parts.clear.onclick = () => store.commit({ letters: {} });
parts.save.onclick = () =>
  saveFile("squares.txt", (page.state.found?.squares ?? []).map(({ rows }) => `${rows.join("\n")}\n`).join("\n"));
