// Plays a word-find. A word is marked by its two ends, which serves a drag, two taps and the keyboard alike.

import { bandsAlong, lineTowards } from "./bands.js";
import {
  ARROWS,
  addList,
  addMenu,
  button,
  content,
  drawGrid,
  element,
  introduce,
  labels,
  neighbour,
  part,
  placeOf,
  say,
  speak,
  worded,
} from "./page.js";
import { keepProgress, keptProgress, onProgressElsewhere } from "./progress.js";

/**
 * @typedef {object} Word
 * @property {string} spelling
 * @property {string} prompt What the list shows: the word or its clue, or nothing for a secret word.
 * @property {number[]} cells
 * @property {number[]} step The rows and columns from one letter to the next.
 *
 * @typedef {object} Puzzle
 * @property {number} width
 * @property {(string | null)[]} cells These are in reading order, with null outside the outline.
 * @property {Word[]} words
 * @property {boolean} hasClues
 * @property {{ text: string, blanks: string, cells: number[] }} message
 */

// Progress has one of these for each word, or else nothing.
const FOUND = "found";
const HINTED = "hinted";
const COLOURS = 7; // page.css has this many.

const puzzle = /** @type {Puzzle} */ (content.puzzle);
const { width, words, message } = puzzle;
const grid = part("#grid");
const bands = element("div", { id: "bands" });
const messageLine = element("p", { id: "message", dir: "auto" });
const boxes = puzzle.cells.map((letter) =>
  letter
    ? element("div", { role: "gridcell", class: "cell", tabindex: "-1" }, element("span", { class: "letter" }, letter))
    : element("div", { role: "gridcell", class: "block" }),
);
const items = words.map((_, index) => button(() => choose(index), { dir: "auto" }));

let progress = keptProgress(words.length);
let cursor = puzzle.cells.findIndex(Boolean);
/** @type {number | null} The end of a word that was marked first. */
let anchor = null;
/** @type {number | null} The word that the solver picked in the list, to have it revealed. */
let chosen = null;

/** @param {number} word */
const isFound = (word) => progress[word] === FOUND;
const unfound = () => [...words.keys()].filter((word) => !isFound(word));
/** @param {number[]} cells */
const lettersOf = (cells) => cells.map((cell) => puzzle.cells[cell]).join(" ");

/**
 * The word between two cells, from either end, or else -1. It may also be read inside a longer word.
 * @param {number} from
 * @param {number} to
 */
function wordBetween(from, to) {
  const line = lineTowards(from, to, puzzle).cells;
  const readings = [lettersOf(line), lettersOf([...line].reverse())];
  /** @param {Word} word */
  const hasEnds = ({ cells }) => [`${from},${to}`, `${to},${from}`].includes(`${cells[0]},${cells.at(-1)}`);
  /** @param {Word} word */
  const isRead = ({ cells }) => readings.includes(lettersOf(cells));
  const byEnds = unfound().find((word) => hasEnds(words[word]));
  return byEnds ?? unfound().find((word) => isRead(words[word])) ?? words.findIndex((x) => hasEnds(x) || isRead(x));
}

/**
 * Takes a cell as one end of a word.
 * @param {number} cell
 */
function markEnd(cell) {
  const from = anchor;
  const word = wordBetween(from ?? cell, cell);
  anchor = from === null ? cell : null;
  if (from !== null && word >= 0) {
    change([word], FOUND);
    return speak(words[word].spelling);
  }
  show();
  if (from === null) speak(`${puzzle.cells[cell]}, ${labels.marked}`);
  else if (from !== cell) say(labels.no_word);
}

/**
 * @param {number[]} changed
 * @param {string} state
 */
function change(changed, state, offersUndo = false) {
  const before = progress;
  anchor = null;
  /** @param {string[]} next @param {() => void} [undo] */
  const adopt = (next, undo) => {
    progress = next;
    keepProgress(progress);
    show(undo);
  };
  const after = progress.map((old, word) => (changed.includes(word) ? state : old));
  adopt(after, offersUndo ? () => adopt(before) : undefined);
}

/** @param {number} word */
function choose(word) {
  chosen = chosen === word ? null : word;
  show();
}

/** The word that Reveal is for. */
function wanted() {
  return chosen === null || isFound(chosen) ? unfound().slice(0, 1) : [chosen];
}

function drawBands() {
  const marked = words.flatMap((word, index) => {
    if (progress[index] === HINTED) return bandsAlong({ ...word, cells: word.cells.slice(0, 1) }, width, "hint");
    return isFound(index) ? bandsAlong(word, width, `colour-${index % COLOURS}`) : [];
  });
  const pending = anchor === null ? [] : bandsAlong(lineTowards(anchor, cursor, puzzle), width, "pending");
  bands.replaceChildren(...marked, ...pending);
}

/** @param {() => void} [undo] */
function show(undo) {
  const left = unfound().length;
  const marked = new Set(words.flatMap(({ cells }, word) => (isFound(word) ? cells : [])));
  const hinted = new Set(words.flatMap(({ cells }, word) => (progress[word] === HINTED ? cells[0] : [])));
  const inMessage = new Set(left ? [] : message.cells);
  document.body.classList.toggle("solved", !left);
  for (const [cell, box] of boxes.entries()) {
    if (!puzzle.cells[cell]) continue;
    const facts = [placeOf(cell, width), marked.has(cell) && labels.marked, hinted.has(cell) && labels.shown];
    box.setAttribute("aria-label", [puzzle.cells[cell], ...facts.filter(Boolean)].join(", "));
    box.setAttribute("aria-selected", String(cell === anchor));
    box.classList.toggle("in-message", inMessage.has(cell));
  }
  for (const [index, { prompt, spelling }] of words.entries()) {
    const [item, done] = [items[index], isFound(index)];
    const answer = done && (puzzle.hasClues || !prompt) ? [" ", element("strong", { dir: "auto" }, spelling)] : [];
    const state = element("span", { class: "unseen" }, done ? `, ${labels.marked}` : "");
    item.replaceChildren(element("span", { class: done ? "done" : "" }, prompt || (done ? "" : "?")), ...answer, state);
    item.className = done ? `found colour-${index % COLOURS}` : "";
    item.setAttribute("aria-pressed", String(index === chosen && !done));
  }
  messageLine.textContent = left ? message.blanks : message.text;
  drawBands();
  const ending = [labels.solved, message.text].join(" ").trim();
  say(left ? worded(labels.found, words.length - left, words.length) : ending, undo);
}

/** @param {number} cell */
function moveTo(cell) {
  boxes[cursor].tabIndex = -1;
  cursor = cell;
  boxes[cursor].tabIndex = 0;
  drawBands();
}

/**
 * The cell under a pointer, or else -1.
 * @param {MouseEvent} event
 */
function cellUnder({ clientX, clientY }) {
  const box = document.elementFromPoint(clientX, clientY)?.closest(".cell");
  return boxes.indexOf(/** @type {HTMLDivElement} */ (box));
}

/** @type {{ cell: number, anchor: number | null } | null} Where a pointer went down, and the anchor until then. */
let press = null;
/** A screen reader may click without a pointer. Any other click follows a press, which has done its work. */
let clickFollowsPress = false;

grid.addEventListener("pointerdown", (event) => {
  const cell = cellUnder(event);
  press = cell >= 0 && event.isPrimary && !event.button ? { cell, anchor } : null;
  clickFollowsPress = Boolean(press);
  if (press) moveTo(cell);
});
addEventListener("pointermove", (event) => {
  const cell = press || anchor !== null ? cellUnder(event) : -1;
  if (cell < 0 || cell === cursor) return;
  anchor = press ? press.cell : anchor;
  moveTo(cell);
});
addEventListener("pointerup", () => {
  if (!press) return;
  if (cursor === press.cell) anchor = press.anchor;
  press = null;
  markEnd(cursor);
});
addEventListener("pointercancel", () => {
  anchor = press ? press.anchor : anchor;
  press = null;
  drawBands();
});
for (const [cell, box] of boxes.entries()) {
  box.addEventListener("focus", () => moveTo(cell));
  box.addEventListener("click", () => {
    if (!clickFollowsPress && puzzle.cells[cell]) markEnd(cell);
    clickFollowsPress = false;
  });
}
grid.addEventListener("keydown", (event) => {
  const arrow = ARROWS[event.key];
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (arrow) boxes[neighbour(puzzle.cells, width, cursor, arrow)].focus();
  else if (event.key === "Enter" || event.key === " ") markEnd(cursor);
  else if (event.key === "Escape") change([], "");
  else return;
  event.preventDefault();
});

drawGrid(boxes, width);
// The directions are points of the compass, so the grid is never mirrored.
part("#board").dir = "ltr";
grid.after(bands);
part("#play").append(messageLine);
// A finger must be able to scroll a grid that the screen cannot hold. Two taps still mark a word.
new ResizeObserver(() => {
  grid.classList.toggle("scrolls", grid.offsetWidth > part("#board").offsetWidth || grid.offsetHeight > innerHeight);
}).observe(part("#board"));
addList(labels.words, items, puzzle.hasClues ? "clues" : "words");
if (content.hasKey) {
  addMenu(labels.reveal, [
    [labels.letter, () => change(wanted(), HINTED)],
    [labels.word, () => change(wanted(), FOUND, true)],
    [labels.everything, () => change(unfound(), FOUND, true)],
  ]);
}
part("#tools").append(button(() => change([...words.keys()], "", true), {}, labels.restart));
onProgressElsewhere(() => {
  progress = keptProgress(words.length);
  show();
});
introduce(labels.finding_help);
moveTo(cursor);
show();
