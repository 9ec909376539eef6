// Word squares: the best and the count are two searches, which run side by side.

import { call } from "./api.js";
import { counted, element, range, saveFile, setOptions } from "./dom.js";
import { GridView } from "./grid.js";
import { Page } from "./page.js";

export const page = new Page("squares", {
  kind: "symmetric", height: "5", width: "6", diagonals: false, allow_repeats: false,
  list: "english", min_score: "50", letters: {}, found: null,
});
const { parts, store } = page;
const SIDES = range(11).map((index) => [index + 2, index + 2]);
const SETTLING = 300; // milliseconds without a change before the search starts again
for (const select of page.all("[data-sides]")) setOptions(select, SIDES);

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
const shape = () => [page.state.height, isRectangle() ? page.state.width : page.state.height].map(Number);
const letterAt = (place) => page.state.letters[place] ?? "";

function write(letter) {
  const mirror = page.state.kind === "symmetric" ? { [grid.cursor.toReversed()]: letter } : {};
  store.commit({ letters: { ...page.state.letters, [grid.cursor]: letter, ...mirror } });
}

function question() {
  const { kind, diagonals, allow_repeats } = page.state, [height, width] = shape();
  const rows = range(height).map((row) => range(width).map((column) => letterAt([row, column]) || ".").join(""));
  return { rows, double: kind !== "symmetric" && height === width, diagonals: diagonals && !isRectangle(), allow_repeats, ...page.words };
}

let asked = null, timer;

page.draw = () => {
  parts.wide.hidden = !isRectangle();
  parts.diagonal.hidden = isRectangle();
  grid.draw(...shape(), (place) => ({ text: letterAt(place), marks: {} }));
  const now = JSON.stringify(question()), { found } = page.state;
  const fresh = found?.question === now ? found : null;
  if (asked !== null && asked !== now) {
    clearTimeout(timer);
    if (!fresh || page.searching) timer = setTimeout(search, SETTLING);
  }
  asked = now;
  drawFound(fresh);
};

function drawFound(found) {
  const { squares = [], ranked, progress = 0 } = found ?? {};
  page.showMade(Boolean(found));
  parts.count.textContent = found ? countText(found) : "";
  parts.progress.hidden = !found || found.complete || !page.searching;
  parts.progress.value = progress;
  parts.ranking.textContent = !squares.length ? "" : `The best ${ranked ? "of all" : "so far"}, by the mean score of their words:`;
  parts.squares.replaceChildren(...squares.map(({ rows, score }) => element(
    "li", {}, element("pre", {}, rows.join("\n")), element("p", { className: "hint" }, `score ${score.toFixed(1)}`),
  )));
  parts.save.hidden = !squares.length;
}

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
    let found = { question: JSON.stringify(request) };
    const note = (news) => signal.aborted || store.amend({ found: (found = { ...found, ...news }) });
    const best = ({ squares = [], status }) => note({ squares, ranked: status === "finished" });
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
parts.save.onclick = () => saveFile("squares.txt", page.state.found.squares.map(({ rows }) => `${rows.join("\n")}\n`).join("\n"));
