// The word-find editor.

import { call } from "./api.js";
import { chooseFile, counted, keysOf, onSubmit, placeName, setItems, setOptions, splitWords } from "./dom.js";
import { GridView } from "./grid.js";
import { ARROWS, Page } from "./page.js";

export const page = new Page("wordfind", {
  words: "", title: "", message: "", size: "", directions: Object.keys(ARROWS), wrap: false,
  pack: false, list: "english", min_score: "80", key: true, paper: "a4", puzzle: null,
});
const { parts, store } = page;
const FLAWS = { missing: "is missing from", doubled: "appears a second time at", rude: "is a rude word, at", message: "is no longer spelled from" };

const grid = new GridView(parts.grid, {
  move: () => page.draw(),
  letter(letter) {
    edit({ action: "letter", start: grid.cursor, letter }, `Changed ${placeName(grid.cursor)}.`);
    grid.step([0, 1]);
  },
});

page.draw = () => {
  const { puzzle, key, title, pack } = page.state;
  page.showMade(Boolean(puzzle));
  parts.packing.hidden = !pack;
  parts.heading.textContent = puzzle ? title : "";
  parts.make.textContent = puzzle ? "Make it afresh" : "Make puzzle";
  if (!puzzle) return grid.draw(0, 0);
  const { rows, placements, directions } = JSON.parse(puzzle.saved);
  const where = ({ direction, cells }) => (key ? `  ${ARROWS[direction]} ${placeName(cells[0])}` : "");
  setOptions(parts.placed, placements.map((placed) => [placed.word, placed.display + where(placed)]));
  setOptions(parts.direction, directions.map((name) => [name, `${ARROWS[name]} ${name}`]));
  showDirection(placements.find(({ word }) => word === parts.placed.value));
  setItems(parts.problems, puzzle.problems.map(({ kind, word, cells }) => `${word} ${FLAWS[kind]} ${placeName(cells[0] ?? [0, 0])}`));
  for (const name of ["move", "shuffle", "turn", "remove"]) parts[name].disabled = !placements.length;
  drawGrid(rows.map((row) => [...row]), key ? placements : [], key ? puzzle.message_cells : [], puzzle.problems);
};

/** The control follows the chosen word, but keeps what the user picks until that word changes. */
function showDirection({ word, direction } = {}) {
  if (parts.direction.shown !== `${word} ${direction}`) parts.direction.value = direction;
  parts.direction.shown = `${word} ${direction}`;
}

function drawGrid(cells, placements, messageCells, problems) {
  const cover = (things) => keysOf(things.flatMap((thing) => thing.cells));
  const [key, dead, message] = [cover(placements), cover(problems), keysOf(messageCells)];
  const slot = cover(placements.filter(({ word }) => word === parts.placed.value));
  grid.draw(cells.length, cells[0].length, (place) => {
    const text = cells[place[0]][place[1]], at = String(place), block = text === "#";
    const marks = { block, key: key.has(at), message: message.has(at), slot: slot.has(at), dead: dead.has(at) };
    return { text: block ? "" : text, marks };
  });
}

const wordsOf = (puzzle) => JSON.parse(puzzle.saved).placements.map(({ display }) => display).join("\n");

// Each edit builds on the last one's result, so they wait in line.
let edits = Promise.resolve();

function edit(change, done) {
  edits = edits.then(() => page.attempt(async () => {
    const before = page.state.puzzle;
    if (!before) return;
    const puzzle = await call("wordfind/edit", { saved: before.saved, ...change });
    if (page.state.puzzle !== before) return; // undone or replaced meanwhile
    store.commit(["add", "remove"].includes(change.action) ? { puzzle, words: wordsOf(puzzle) } : { puzzle });
    if (change.action === "add") parts.another.value = "";
    page.say(done, ...puzzle.notes);
  }));
}

function editChosen(done, change) {
  const word = parts.placed.value;
  edit({ action: "move", word, ...change }, `${done} ${word}.`);
}

parts.make.onclick = () => page.search("Placing the words…", async (signal) => {
  const { words, title, message, size, directions, wrap, pack } = page.state;
  const order = { words: splitWords(words), size: size.trim() || null, title, message, directions, wrap, pack };
  const puzzle = await call("wordfind/make", { ...order, ...page.words }, signal);
  const { rows, placements } = JSON.parse(puzzle.saved);
  store.commit({ puzzle });
  page.say(`Hid ${counted(placements.length, "word")} in ${rows.length}×${[...rows[0]].length} cells.`, ...puzzle.notes);
});

parts.open.onclick = () => chooseFile(".json,.jsonl", (file) => page.attempt(async () => {
  const puzzle = await call("wordfind/edit", { action: "open", name: file.name, saved: await file.text() });
  const { rows, title, message, directions, wrap } = JSON.parse(puzzle.saved);
  const size = `${rows.length}x${[...rows[0]].length}`;
  store.commit({ puzzle, words: wordsOf(puzzle), title, message, directions, wrap, size, pack: false });
  page.say(`Opened ${file.name}.`, ...puzzle.notes);
}));

parts.placed.onchange = () => page.draw();
parts.move.onclick = () => editChosen("Moved", { start: grid.cursor, direction: parts.direction.value || null });
parts.shuffle.onclick = () => editChosen("Moved", {});
parts.turn.onclick = () => editChosen("Turned", { direction: parts.direction.value });
parts.remove.onclick = () => editChosen("Removed", { action: "remove" });
onSubmit(parts.adding, () => edit({ action: "add", word: parts.another.value }, `Added ${parts.another.value}.`));
page.offerDownloads("wordfind/save", async () => {
  await edits;
  return { saved: page.state.puzzle.saved, title: page.state.title };
});
