// Shows the squares that were found, or what comes closest, and makes their files.

import { capitalised, changed, counted, element, keysOf, lettersOf, range, saveFile } from "../shared/dom.js";
import { tryPage } from "../shared/try-it.js";
import { nounOf, page, question } from "./form.js";
import "./race.js";
import { countText, fresh } from "./search.js";
import "./trace.js";

/** @import { Found } from "./form.js" */
/** @import { Square } from "./replies.js" */

export { page };

const progress = /** @type {HTMLProgressElement} */ (page.part("progress"));

/**
 * The squares, with any that was drawn at random first.
 * @param {Partial<Found>} found
 */
const squaresIn = ({ squares = [], drawn }) =>
  drawn ? [drawn, ...squares.filter(({ rows }) => String(rows) !== String(drawn.rows))] : squares;

/** All that is on the screen. */
function shown() {
  const found = fresh();
  return found ? [...squaresIn(found), ...(found.rarer?.squares ?? []), ...(found.near?.squares ?? [])] : [];
}

page.onDraw(() => {
  const found = fresh(),
    { complete, count = 0, rarer, near, drawn, relaxed = [] } = found ?? {};
  page.showMade(Boolean(found));
  page.part("empty").hidden ||= page.searching;
  page.part("count").textContent = found ? countText(found) : "";
  progress.hidden = !found || Boolean(complete) || !page.searching;
  progress.value = found?.progress ?? 0;
  page.part("saving").hidden = !shown().length;
  page.part("random").hidden = !complete || count < 2;
  drawSquares("squares", squaresIn(found ?? {}), found ? choiceText(found) : "", drawn);
  page.part("relaxed").textContent = relaxed.map((text) => `${capitalised(text)}.`).join(" ");
  drawSquares("rarer", rarer?.squares ?? [], rarer ? rarerText(rarer) : "");
  page.part("lowering").hidden = !rarer?.squares.length;
  page.part("lower").textContent = `Set the lowest score to ${rarer?.min_score}`;
  drawSquares("near", near?.squares ?? [], near ? nearText(near) : "");
});

/** @param {Found} found */
function choiceText({ squares = [], count = 0, complete, listed, rude }) {
  if (rude && count) return "Each has a rude word, so none is shown. To use such a word, type it in the grid.";
  if (!listed || !squares.length || (complete && count === squares.length)) return "";
  if (page.state.source === "typed") return `The first ${squares.length}:`;
  return `${counted(squares.length, "good one")}, chosen for familiar words and for variety:`;
}

/** @param {NonNullable<Found["rarer"]>} rarer */
function rarerText({ squares, status }) {
  if (squares.length) return "“Lowest score” is the cause. With rarer words there are these:";
  if (status === "stopped") return "A lower “Lowest score” may help: a short search with rarer words did not finish.";
  return page.state.source === "typed" || page.words.min_score <= 0 ? "" : "A lower “Lowest score” would not help.";
}

/** @param {NonNullable<Found["near"]>} near */
function nearText({ squares = [], status }) {
  if (squares.length) return "Near misses, in which only the marked line is no word:";
  return status === "stopped"
    ? "A short search found no near miss, but some may exist."
    : "None is just one word short.";
}

/**
 * @param {string} id
 * @param {Square[]} squares
 * @param {string} caption
 * @param {Square} [drawn]
 */
function drawSquares(id, squares, caption, drawn) {
  if (!changed(page.part(id), [squares, caption, drawn, page.state.source])) return;
  page.part(`${id}-caption`).replaceChildren(...page.controls.linked(caption));
  page.part(id).replaceChildren(...squares.map((square) => squareItem(square, square === drawn)));
}

/**
 * @param {Square} square
 * @param {boolean} isDrawn
 */
function squareItem(square, isDrawn) {
  const marked = keysOf(square.marked ?? []);
  /** @type {(row: string, at: number) => (Node | string)[]} */
  const cells = (row, at) =>
    lettersOf(row).map((letter, column) => (marked.has(`${at},${column}`) ? element("mark", {}, letter) : letter));
  const layers = layersOf(square).map((rows, layer) =>
    element("pre", {}, ...rows.flatMap((row, at) => [at ? "\n" : "", ...cells(row, layer * rows.length + at)])),
  );
  const remark = isDrawn ? "at random" : page.state.source === "typed" ? "" : `score ${square.score.toFixed(1)}`;
  const foot = element("p", { className: "hint" }, element("span", {}, remark));
  if (!square.marked && page.state.kind !== "cube")
    foot.append(element("button", { onclick: () => trySquare(square) }, "Try it"));
  return element("li", { className: isDrawn ? "drawn" : "" }, element("div", {}, ...layers), foot);
}

/**
 * A cube's layers, or a square as its only layer.
 * @param {Square} square
 */
function layersOf({ rows }) {
  const side = page.state.kind === "cube" ? Math.sqrt(rows.length) : rows.length;
  return range(rows.length / side).map((layer) => rows.slice(layer * side, (layer + 1) * side));
}

/**
 * This is no search of the page's, so a count goes on meanwhile.
 * @param {Square} square
 */
const trySquare = ({ rows }) =>
  page.attempt(async () => tryPage(await page.call("squares/save", { squares: [rows], format: "html" })));

page.button("lower").onclick = () => {
  page.store.commit({ min_score: String(fresh()?.rarer?.min_score) });
  page.button("search").focus({ preventScroll: true });
};
page.button("save").onclick = () => {
  const layers = shown().flatMap(layersOf);
  saveFile("squares.txt", layers.map((rows) => `${rows.join("\n")}\n`).join("\n"));
};
page.offerFiles((format, signal) => {
  if (!shown().length) throw new Error(`There is no ${nounOf(page.state)} to print. Press “Search” first.`);
  const drawing = { squares: shown().map(({ rows }) => rows), marked: shown().map(({ marked }) => marked ?? []) };
  return page.call("squares/save", { ...drawing, cube: question().cube, format, paper: page.state.paper }, signal);
});
