// The word-find editor.

import { call } from "./api.js";
import { chooseFile, counted, keysOf, onSubmit, placeName, setItems, setOptions, splitWords } from "./dom.js";
import { GridView } from "./grid.js";
import { ARROWS, Page } from "./page.js";

/** @import { Place } from "./dom.js" */

/**
 * @typedef {{word: string, direction: string, cells: Place[], display: string}} Placement
 * @typedef {{kind: keyof typeof FLAWS, word: string, cells: Place[]}} Flaw
 * @typedef {{saved: string, problems: Flaw[], message_cells: Place[], notes: string[]}} Puzzle
 * @typedef {Record<"words" | "title" | "message" | "size" | "list" | "min_score" | "paper", string>
 *   & Record<"wrap" | "pack" | "key", boolean> & {directions: string[], puzzle: Puzzle | null}} State
 * @typedef {Record<"grid" | "packing" | "heading" | "problems" | "adding", HTMLElement>
 *   & Record<"make" | "open" | "move" | "shuffle" | "turn" | "remove", HTMLButtonElement>
 *   & Record<"placed" | "direction", HTMLSelectElement> & {another: HTMLInputElement}} Parts
 */

/** @type {Page<State, Parts>} */
export const page = new Page("wordfind", {
  words: "",
  title: "",
  message: "",
  size: "",
  directions: Object.keys(ARROWS),
  wrap: false,
  pack: false,
  list: "english",
  min_score: "80",
  key: true,
  paper: "a4",
  puzzle: null,
});
const { parts, store } = page;
const FLAWS = {
  missing: "is missing from",
  doubled: "appears a second time at",
  rude: "is a rude word, at",
  banned: "is a banned word, at",
  message: "is no longer spelled from",
};

const grid = new GridView(parts.grid, {
  move: () => page.draw(),
  letter(letter) {
    edit({ action: "letter", start: grid.cursor, letter }, `Changed ${placeName(grid.cursor)}.`);
    grid.step([0, 1]);
  },
});

/**
 * Reads the puzzle's saved JSON file, which the editor keeps as text.
 * @param {Puzzle} puzzle
 * @returns {{cells: string[][], placements: Placement[]} & Pick<State, "title" | "message" | "directions" | "wrap">}
 */
function contentsOf(puzzle) {
  const saved = JSON.parse(puzzle.saved);
  // Version 1 has only rows, in which each code point is a cell.
  return { cells: saved.rows.map((/** @type {string} */ row) => [...row]), ...saved };
}

page.draw = () => {
  const { puzzle, key, title, pack } = page.state;
  page.showMade(Boolean(puzzle));
  parts.packing.hidden = !pack;
  parts.heading.textContent = puzzle ? title : "";
  parts.make.textContent = puzzle ? "Make it afresh" : "Make puzzle";
  if (!puzzle) return grid.draw(0, 0);
  const { cells, placements, directions } = contentsOf(puzzle);
  /** @param {Placement} placement */
  const where = ({ direction, cells }) => (key ? `  ${ARROWS[direction]} ${placeName(cells[0])}` : "");
  setOptions(
    parts.placed,
    placements.map((placed) => [placed.word, placed.display + where(placed)]),
  );
  setOptions(
    parts.direction,
    directions.map((name) => [name, `${ARROWS[name]} ${name}`]),
  );
  showDirection(placements.find(({ word }) => word === parts.placed.value));
  setItems(
    parts.problems,
    puzzle.problems.map(({ kind, word, cells }) => `${word} ${FLAWS[kind]} ${placeName(cells[0] ?? [0, 0])}`),
  );
  for (const button of [parts.move, parts.shuffle, parts.turn, parts.remove]) button.disabled = !placements.length;
  drawGrid(cells, key ? placements : [], key ? puzzle.message_cells : [], puzzle.problems);
};

let directionShown = "";

/**
 * Shows the chosen word's direction. The user's own pick stays until that word or its direction changes.
 * @param {Partial<Placement>} placement
 */
function showDirection({ word, direction = "" } = {}) {
  if (directionShown !== `${word} ${direction}`) parts.direction.value = direction;
  directionShown = `${word} ${direction}`;
}

/**
 * @param {string[][]} cells
 * @param {Placement[]} placements
 * @param {Place[]} messageCells
 * @param {Flaw[]} problems
 */
function drawGrid(cells, placements, messageCells, problems) {
  /** @param {{cells: Place[]}[]} things */
  const cover = (things) => keysOf(things.flatMap((thing) => thing.cells));
  const [key, dead, message] = [cover(placements), cover(problems), keysOf(messageCells)];
  const slot = cover(placements.filter(({ word }) => word === parts.placed.value));
  grid.draw(cells.length, cells[0].length, (place) => {
    const text = cells[place[0]][place[1]],
      at = String(place),
      block = text === "#";
    const marks = { block, key: key.has(at), message: message.has(at), slot: slot.has(at), dead: dead.has(at) };
    return { text: block ? "" : text, marks };
  });
}

/** @param {Puzzle} puzzle */
const wordsOf = (puzzle) =>
  contentsOf(puzzle)
    .placements.map(({ display }) => display)
    .join("\n");

// Each edit builds on the last one's result, so they are sent one after another.
let edits = Promise.resolve();

/**
 * @param {{action: string} & Record<string, unknown>} change
 * @param {string} done the status to show afterwards
 */
function edit(change, done) {
  edits = edits.then(() =>
    page.attempt(async () => {
      const before = page.state.puzzle;
      if (!before) return;
      const puzzle = await call("wordfind/edit", { saved: before.saved, ...change });
      if (page.state.puzzle !== before) return; // the puzzle was undone or replaced while the request ran
      store.commit(["add", "remove"].includes(change.action) ? { puzzle, words: wordsOf(puzzle) } : { puzzle });
      if (change.action === "add") parts.another.value = "";
      page.say(done, ...puzzle.notes);
    }),
  );
}

/**
 * @param {string} done
 * @param {Record<string, unknown>} change
 */
function editChosen(done, change) {
  const word = parts.placed.value;
  edit({ action: "move", word, ...change }, `${done} ${word}.`);
}

parts.make.onclick = () =>
  page.search("Placing the words…", async (signal) => {
    const { words, title, message, size, directions, wrap, pack } = page.state;
    const order = { words: splitWords(words), size: size.trim() || null, title, message, directions, wrap, pack };
    const puzzle = await call("wordfind/make", { ...order, ...page.words }, signal);
    const { cells, placements } = contentsOf(puzzle);
    store.commit({ puzzle });
    page.say(`Hid ${counted(placements.length, "word")} in ${cells.length}×${cells[0].length} cells.`, ...puzzle.notes);
  });

parts.open.onclick = () =>
  chooseFile(".json,.jsonl", (file) =>
    page.attempt(async () => {
      const puzzle = await call("wordfind/edit", { action: "open", name: file.name, saved: await file.text() });
      const { cells, title, message, directions, wrap } = contentsOf(puzzle);
      const size = `${cells.length}x${cells[0].length}`;
      store.commit({ puzzle, words: wordsOf(puzzle), title, message, directions, wrap, size, pack: false });
      page.say(`Opened ${file.name}.`, ...puzzle.notes);
    }),
  );

parts.placed.onchange = () => page.draw();
parts.move.onclick = () => editChosen("Moved", { start: grid.cursor, direction: parts.direction.value || null });
parts.shuffle.onclick = () => editChosen("Moved", {});
parts.turn.onclick = () => editChosen("Turned", { direction: parts.direction.value });
parts.remove.onclick = () => editChosen("Removed", { action: "remove" });
onSubmit(parts.adding, () => edit({ action: "add", word: parts.another.value }, `Added ${parts.another.value}.`));
page.offerDownloads("wordfind/save", async () => {
  await edits;
  return { saved: page.state.puzzle?.saved, title: page.state.title };
});
