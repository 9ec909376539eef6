// The crossword editor.

import { call, encoded } from "./api.js";
import { Advice } from "./crossword-advice.js";
import { drawClues, slotTitle } from "./crossword-clues.js";
import * as model from "./crossword-model.js";
import { changed, chooseFile, counted, element, keysOf, onSubmit, setItems, setOptions } from "./dom.js";
import { GridView } from "./grid.js";
import { Page } from "./page.js";

/** @import { Slot, State, Way } from "./crossword-model.js" */

/**
 * @typedef {Record<"grid" | "clues" | "slot" | "fitting" | "problems" | "banned" | "banning" | "starting", HTMLElement>
 *   & Record<"fill" | "another" | "keep" | "clear" | "block" | "use" | "reject" | "ban" | "open", HTMLButtonElement>
 *   & Record<"unwanted" | "height" | "width", HTMLInputElement> & {candidates: HTMLSelectElement}} Parts
 */

const { BLOCK, EMPTY, STEP } = model;
/** @type {Page<State, Parts>} */
export const page = new Page("crossword", {
  ...model.blank(15, 15),
  symmetry: true,
  list: "crossword",
  min_score: "0",
  ban: [],
  paper: "a4",
});
const { parts, store } = page;
const advice = new Advice(() => page.draw());
/** @type {Way} */
let way = "A";
/** @type {Slot[]} */
let slots = [];
/** @type {Slot | undefined} */
let slot;
let filling = ""; // the request of the latest fill, as JSON

const request = () => ({ crossword: model.typedDocument(page.state), ban: page.state.ban, ...page.words });
/** @param {string} cell */
const write = (cell) => store.commit(model.written(page.state, [[grid.cursor, cell]]));

const grid = new GridView(parts.grid, {
  move: () => page.draw(),
  again: turn,
  letter(letter) {
    if (model.cellAt(page.state.cells, grid.cursor) === BLOCK) toggleBlock();
    write(letter);
    advance(1);
  },
  erase(backwards) {
    if (backwards && model.letterAt(page.state, grid.cursor) === EMPTY) advance(-1);
    const cell = model.letterAt(page.state, grid.cursor);
    if (cell === BLOCK) toggleBlock();
    else if (cell !== EMPTY) write(EMPTY);
  },
  key(key, shift) {
    if (key === "." || key === BLOCK) {
      toggleBlock();
      grid.step(STEP[way]);
    } else if (key === " ") turn();
    else if (key === "Enter") chooseNext(shift ? -1 : 1);
    else return false;
    return true;
  },
});

function toggleBlock() {
  store.commit(model.blockToggled(page.state, grid.cursor));
}

function turn() {
  way = way === "A" ? "D" : "A";
  page.draw();
}

/** @param {1 | -1} sign */
function advance(sign) {
  const next = grid.cursor.map((at, axis) => at + sign * STEP[slot?.way ?? way][axis]);
  if (model.cellAt(page.state.cells, next) !== BLOCK) grid.moveTo(next);
}

/** @param {Slot | undefined} chosen */
function choose(chosen, focus = false) {
  if (!chosen) return;
  way = chosen.way;
  grid.moveTo(chosen.places[0], focus);
}

/** @param {1 | -1} sign */
function chooseNext(sign) {
  const current = slot ? slots.indexOf(slot) : -1;
  choose(slots.at((current + sign) % slots.length), true);
}

page.draw = () => {
  const { cells, suggested } = page.state;
  if (!cells[grid.cursor[0]]?.[grid.cursor[1]]) grid.cursor = [0, 0];
  slots = model.slotsOf(cells);
  const crossing = slots.filter((other) => model.holds(other, grid.cursor));
  slot = crossing.find((other) => other.way === way) ?? crossing[0];
  if (!page.section.hidden) advice.follow(request(), slot?.name);
  if (filling !== JSON.stringify(request())) page.stop(); // a running fill is for an earlier grid
  drawGrid();
  drawAdvice();
  drawBanned();
  drawClues(parts.clues, store, slots, slot, choose);
  for (const button of [parts.another, parts.keep, parts.clear]) button.disabled = !Object.keys(suggested).length;
};

function drawGrid() {
  const { cells, suggested, rebus, circles } = page.state;
  const numbers = new Map(slots.map(({ places, number }) => [String(places[0]), number]));
  const stuck = new Set(advice.obstacles.flatMap((obstacle) => obstacle.slots));
  const dead = keysOf(slots.filter(({ name }) => stuck.has(name)).flatMap(({ places }) => places));
  const current = keysOf(slot?.places ?? []);
  grid.draw(cells.length, cells[0].length, (place) => {
    const at = String(place),
      letter = model.letterAt(page.state, place),
      block = letter === BLOCK;
    return {
      text: rebus[at] ?? (block || letter === EMPTY ? "" : letter),
      number: numbers.get(at),
      marks: {
        block,
        slot: current.has(at),
        dead: dead.has(at),
        suggested: at in suggested,
        rebus: at in rebus,
        circle: circles.includes(at),
      },
    };
  });
}

function drawAdvice() {
  const { fitting, obstacles } = advice,
    { candidates = [], error } = fitting ?? {};
  const answer = slot ? model.answerOf(page.state, slot) : EMPTY;
  parts.slot.textContent = slot ? `${slotTitle(slot)}, ${counted(slot.places.length, "cell")}` : "No slot here";
  parts.ban.disabled = answer.includes(EMPTY);
  parts.fitting.textContent = fittingText();
  parts.candidates.ariaBusy = String(Boolean(slot && !fitting));
  // The old words stay until the new ones arrive, so that the list does not flicker at each keystroke.
  if (fitting || !slot)
    setOptions(
      parts.candidates,
      candidates.map(([word, score]) => [word, `${word} · ${score}`]),
    );
  parts.use.disabled = parts.reject.disabled = !candidates.length;
  setItems(parts.problems, error ? [error.message] : obstacles.map(({ reason }) => reason));
}

function fittingText() {
  const { count = 0, alone, candidates } = advice.fitting ?? {};
  if (!candidates) return slot && !advice.fitting ? "Candidates: looking…" : "Candidates";
  if (alone && count)
    return `Candidates: none with the rest of the grid; ${count.toLocaleString("en")} for this slot alone`;
  return `Candidates: ${counted(count, "word")}${count > candidates.length ? ` (top ${candidates.length})` : ""}`;
}

function drawBanned() {
  const { ban } = page.state;
  if (!changed(parts.banned, ban)) return;
  parts.banned.replaceChildren(
    ...ban.map((word) =>
      element(
        "button",
        {
          ariaLabel: `Allow ${word} again`,
          onclick: () => store.commit({ ban: ban.filter((other) => other !== word) }),
        },
        `${word} ✕`,
      ),
    ),
  );
}

/** @param {number | null} seed */
function fill(seed = null) {
  const asked = request(),
    before = JSON.stringify(page.state.suggested);
  filling = JSON.stringify(asked);
  return page.search("Filling…", async (signal) => {
    const { fill, status, stop_reason, obstacles } = await call("crossword/fill", { ...asked, seed }, signal);
    if (fill) return showFill(fill, seed !== null && before);
    if (status !== "finished")
      return page.say(`Stopped by ${stop_reason}. A fill may exist: add blocks, or lower the lowest score.`);
    if (obstacles.length) advice.obstacles = obstacles;
    page.complain("There is no fill with these letters and this word list.");
  });
}

/**
 * @param {import("./api.js").Fill} fill
 * @param {string | false} earlier the last fill's letters as JSON, if a different fill was asked for
 */
function showFill({ rows, score }, earlier) {
  const suggested = model.suggestions(page.state.cells, rows);
  if (JSON.stringify(suggested) === earlier)
    return page.say("The search came to the same fill. Try again, or ban one of its words.");
  store.commit({ suggested });
  page.say(`Filled; mean score ${score.toFixed(1)}. Blue letters change at the next fill.`);
}

/**
 * Bans a word and erases it from the grid. If that erases a fill, the grid is filled again.
 * @param {string} text
 */
function ban(text) {
  const word = text
      .normalize("NFC")
      .toUpperCase()
      .replace(/[\s'’.-]/g, ""),
    { state } = page;
  if (!/^[\p{L}\p{M}]{1,100}$/u.test(word)) return page.complain(`“${text}” is not a word.`);
  const changes = model.erased(state, word);
  store.commit({ ...changes, ban: [...new Set([...state.ban, word])] });
  parts.unwanted.value = "";
  page.say(`Banned ${word}.`);
  if (changes && Object.keys(state.suggested).length) fill();
}

function useCandidate() {
  if (!slot || !advice.fitting?.count) return;
  store.commit(model.entered(page.state, slot, parts.candidates.value));
  grid.moveTo(grid.cursor);
}

parts.fill.onclick = () => fill();
parts.another.onclick = () => fill(crypto.getRandomValues(new Uint32Array(1))[0]);
parts.keep.onclick = () => store.commit({ cells: model.withFill(page.state), suggested: {} });
parts.clear.onclick = () => store.commit({ suggested: {} });
parts.block.onclick = toggleBlock;
parts.use.onclick = parts.candidates.ondblclick = useCandidate;
parts.candidates.onkeydown = (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  useCandidate();
};
parts.reject.onclick = () => ban(parts.candidates.value);
parts.ban.onclick = () => slot && ban(model.answerOf(page.state, slot));
onSubmit(parts.banning, () => ban(parts.unwanted.value));
onSubmit(parts.starting, () => {
  store.commit(model.blank(parts.height.valueAsNumber, parts.width.valueAsNumber));
  page.say("A new grid. Undo brings the last one back.");
  grid.moveTo([0, 0]);
});
parts.open.onclick = () =>
  chooseFile(".puz,.ipuz,.txt", (file) =>
    page.attempt(async () => {
      const { crossword, notes } = await call("crossword/open", await encoded(file, 1));
      store.commit(model.fromDocument(crossword));
      page.say(`Opened ${file.name}.`, ...notes);
      choose(slots[0], true);
    }),
  );
page.offerDownloads("crossword/save", () => ({ crossword: model.toDocument(page.state) }));
