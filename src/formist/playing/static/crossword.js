// Plays a crossword or a criss-cross.

import { CrosswordView } from "./crossword-view.js";
import { ARROWS, addMenu, button, content, introduce, labels, neighbour, part, say, worded } from "./page.js";
import { keepProgress, keptProgress, onProgressElsewhere } from "./progress.js";
import { Solving } from "./solving.js";
import { firstLetter, spelt, typingField } from "./typing.js";

/**
 * @import { Cell, Cursor, Slot } from "./solving.js"
 *
 * @typedef {object} Puzzle
 * @property {number} width
 * @property {(Cell | null)[]} cells These are in reading order, with null for a block.
 * @property {Slot[]} slots
 * @property {import("./crossword-view.js").BankWord[]} bank
 * @property {boolean} freeForm
 * @property {boolean} hasRebus
 * @property {import("./typing.js").KeyRules} keys
 */

const puzzle = /** @type {Puzzle} */ (content.puzzle);
const bankAnswers = puzzle.bank.map(({ answer }) => answer);
const solving = new Solving(puzzle.cells, puzzle.slots, bankAnswers, keptProgress(puzzle.cells.length));
const allAnswers = puzzle.cells.map((cell) => cell?.answer).join("");
const { field, restart } = typingField(writeTyped, () => change(() => solving.erase()));
const view = new CrosswordView(solving, puzzle, field, (slot) => moveTo(solving.startOf(slot)));
const rebusButton = button(toggleRebus, { "aria-pressed": "false" }, labels.rebus);

/** The letters when the field was last emptied, and where the cursor has stopped since: once more than it wrote. */
let run = newRun();

function newRun(isRebus = false) {
  return { progress: [...solving.progress], stops: [solving.cursor], isRebus };
}

function startRun(isRebus = false) {
  run = newRun(isRebus);
  restart();
  rebusButton.setAttribute("aria-pressed", String(isRebus));
}

/**
 * Digits and signs are letters only in a puzzle that has them.
 * @param {string} letter
 */
function isWritable(letter) {
  return /^\p{L}/u.test(letter) || (puzzle.hasRebus && (/^\p{N}/u.test(letter) || allAnswers.includes(letter)));
}

/**
 * Cells that the text no longer reaches are put back as they were, unless it was deleted from them.
 * @param {string} typed
 * @param {boolean} deleted
 */
function writeTyped(typed, deleted) {
  const { stops, isRebus } = run;
  Object.assign(solving, { cursor: stops[0], progress: [...run.progress] });
  let text = spelt(typed, puzzle.keys);
  let count = 0;
  while (text && !solving.isSolved) {
    const { cell } = solving.cursor;
    const letter = isRebus ? text : firstLetter(text, solving.answer(cell), puzzle.keys);
    text = text.slice(letter.length);
    if (!isRebus && !isWritable(letter)) continue;
    solving.write(cell, letter.trim());
    // A deletion may open a gap in an answer that was passed over, which must not draw earlier letters to it.
    solving.cursor = stops[++count] ??= isRebus ? solving.cursor : solving.onward();
  }
  for (const { cell } of deleted ? stops.slice(count, -1) : []) {
    solving.write(cell, "");
    run.progress[cell] = solving.progress[cell];
  }
  stops.length = count + 1;
  keepProgress(solving.progress);
  show();
  showCursor();
}

/** @param {() => void} [undo] */
function show(undo) {
  view.draw();
  say(solving.isSolved ? labels.solved : solving.areFull(solving.open) ? labels.full : "", undo);
}

function showCursor() {
  view.boxes[solving.cursor.cell].scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** @param {Cursor} cursor */
function moveTo(cursor) {
  solving.cursor = cursor;
  startRun();
  field.focus({ preventScroll: true });
  show();
  showCursor();
}

/**
 * Changes the letters other than by typing.
 * @param {() => void} edit
 */
function change(edit, offersUndo = false) {
  const before = [...solving.progress];
  edit();
  startRun();
  keepProgress(solving.progress);
  show(offersUndo ? () => change(() => Object.assign(solving, { progress: before })) : undefined);
}

/** @param {number[]} cells */
function check(cells) {
  const mistakes = solving.check(cells);
  change(() => {});
  if (!solving.isSolved) say(worded(labels.mistakes, mistakes));
}

function toggleRebus() {
  const wasOn = run.isRebus;
  moveTo(wasOn ? solving.onward() : solving.cursor);
  startRun(!wasOn);
}

/**
 * An arrow across the current answer turns first, if there is an answer to turn to.
 * @param {number[]} step
 */
function byArrow([down, right]) {
  const way = down ? "down" : "across";
  const turned = solving.at(solving.cursor.cell, way);
  if (solving.way !== way && turned.slot !== solving.cursor.slot) return turned;
  const step = [down, document.dir === "rtl" ? -right : right];
  return solving.at(neighbour(puzzle.cells, puzzle.width, solving.cursor.cell, step), way);
}

/**
 * Does what a key asks, and tells whether it asked anything. Tab leaves the grid at either end.
 * @param {KeyboardEvent} event
 */
function obey({ key, shiftKey }) {
  const arrow = ARROWS[key];
  const isAtEnd = solving.cursor.clue === solving.clues.at(shiftKey ? 0 : -1);
  if (arrow) moveTo(byArrow(arrow));
  else if ((key === "Insert" && puzzle.hasRebus) || (key === "Enter" && run.isRebus)) toggleRebus();
  else if (key === "Enter" || (key === "Tab" && !isAtEnd)) moveTo(solving.nextClue(shiftKey ? -1 : 1));
  else if (key === " " && !run.isRebus) moveTo(solving.turned());
  else if (key === "Home" || key === "End") moveTo(solving.path().at(key === "Home" ? 0 : -1) ?? solving.cursor);
  else if (key === "Delete") change(() => solving.write(solving.cursor.cell, ""));
  else if (key === "Escape") part("#tools :is(summary, button)").focus();
  else return false;
  return true;
}

field.addEventListener("keydown", (event) => {
  // Safari reports the key that ends a composition after the end, but with this code.
  const isComposing = event.isComposing || event.keyCode === 229;
  if (!isComposing && !event.altKey && !event.ctrlKey && !event.metaKey && obey(event)) event.preventDefault();
});
for (const [cell, box] of view.boxes.entries()) {
  if (!puzzle.cells[cell]) continue;
  box.addEventListener("mousedown", (event) => event.preventDefault());
  box.addEventListener("click", () => {
    const isAgain = cell === solving.cursor.cell && document.activeElement === field;
    moveTo(isAgain ? solving.turned() : solving.at(cell));
  });
}
// A phone's keyboard may come up over the cell that was tapped.
visualViewport?.addEventListener("resize", () => document.activeElement === field && showCursor());

/** @type {[string, () => number[]][]} */
const scopes = [
  [labels.letter, () => [solving.cursor.cell]],
  [labels.word, () => solving.cellsOf()],
  [labels.everything, () => solving.open],
];
if (content.hasKey) {
  addMenu(
    labels.check,
    scopes.map(([name, cells]) => [name, () => check(cells())]),
  );
  addMenu(
    labels.reveal,
    scopes.map(([name, cells]) => [name, () => change(() => solving.reveal(cells()), true)]),
  );
}
if (puzzle.hasRebus) part("#tools").append(rebusButton);
part("#tools").append(button(() => change(() => solving.progress.fill(""), true), {}, labels.restart));
part("#prompt").append(
  button(() => moveTo(solving.nextClue(-1)), { "aria-label": labels.previous }, "‹"),
  view.prompt,
  button(() => moveTo(solving.nextClue(1)), { "aria-label": labels.next }, "›"),
);
onProgressElsewhere(() => {
  solving.progress = keptProgress(puzzle.cells.length);
  startRun();
  show();
});
introduce(labels.typing_help);
show();
// A phone would raise its keyboard over the puzzle, and a frame would take the focus from its host.
if (window === top && !matchMedia("(pointer: coarse)").matches) field.focus({ preventScroll: true });
