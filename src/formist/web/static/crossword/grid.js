// The crossword's grid: typing, marks and the selection.

import { reveal } from "../shared/controls.js";
import { changed, isWord, keysOf, onSubmit, placeName, placeOf } from "../shared/dom.js";
import { GridView, pastedLetters } from "../shared/grid.js";
import * as edits from "./edits.js";
import * as model from "./model.js";
import { advice, page, view } from "./page.js";

/** @import { Slot, Way } from "./model.js" */
/** @import { Place } from "../shared/dom.js" */

const { BLOCK, EMPTY, STEP } = model;
const { store } = page;
const rebusBox = page.input("rebus");
/** The corner of the selection that stays while the cursor moves. */
let anchor = [0, 0];

/** @type {Record<string, (shift: boolean) => void>} */
const KEYS = {
  ".": blockAndStep,
  "#": blockAndStep,
  " ": turn,
  Enter: (shift) => chooseNext(shift ? -1 : 1),
  "(": () => toggleMark("circles"),
  "*": toggleShading,
  "!": () => toggleMark("given"),
  "|": () => toggleBar("A"),
  _: () => toggleBar("D"),
  "{": () => reveal(rebusBox),
  Insert: () => reveal(rebusBox),
};

export const grid = new GridView(page.part("grid"), {
  move(extending) {
    view.cursor = grid.cursor;
    if (!extending) anchor = grid.cursor;
    const inside = (/** @type {Place} */ place) =>
      place.every((at, i) => (at - anchor[i]) * (at - grid.cursor[i]) <= 0);
    view.selected = keysOf(extending ? model.placesOf(page.state.cells).filter(inside) : []);
    rebusBox.value = page.state.rebus[String(grid.cursor)] ?? "";
    page.draw();
  },
  again: turn,
  language: () => page.state.language,
  refuse: (text) => page.complain(text),
  letter(letter) {
    if (model.cellAt(page.state.cells, grid.cursor) === BLOCK) toggleBlock();
    store.commit(edits.written(page.state, [[grid.cursor, letter]]));
    advance(1);
  },
  paste: (text) => page.attempt(async () => enter(text, false)),
  erase(backwards) {
    const { state } = page,
      selected = model.placesOf(state.cells).filter((place) => view.selected.has(String(place)));
    const letters = selected.filter((place) => model.cellAt(state.cells, place) !== BLOCK);
    if (letters.length) return store.commit(edits.erased(state, letters));
    if (backwards && model.letterAt(state, grid.cursor) === EMPTY) advance(-1);
    const cell = model.letterAt(state, grid.cursor);
    if (cell === BLOCK) toggleBlock();
    else if (cell !== EMPTY) store.commit(edits.erased(state, [grid.cursor]));
  },
  key(key, shift) {
    if (!Object.hasOwn(KEYS, key)) return false;
    KEYS[key](shift);
    return true;
  },
});

/**
 * Types a word into the current slot: over all of it if it has that length, and otherwise from the cursor on.
 * @param {string} text
 * @param {boolean} whole whether a shorter word is refused
 */
export function enter(text, whole) {
  const { state } = page,
    places = view.slot?.places ?? [];
  const room = edits.roomIn(state, places),
    rest = places.slice(places.findIndex((place) => String(place) === String(grid.cursor)));
  const letters = pastedLetters(text, whole ? Infinity : room, state.language);
  if (letters.length === room) return store.commit(edits.entered(state, places, letters));
  if (whole) throw new Error(`${text} has ${letters.length} letters, and the slot takes ${room}.`);
  store.commit(edits.entered(state, rest, pastedLetters(text, edits.roomIn(state, rest), state.language)));
}

/** @param {1 | -1} sign */
function advance(sign) {
  const next = grid.cursor.map((at, axis) => at + sign * STEP[view.slot?.way ?? view.way][axis]);
  if (view.slot && model.holds(view.slot, next)) grid.moveTo(next);
}

function turn() {
  view.way = view.way === "A" ? "D" : "A";
  page.draw();
}

function toggleBlock(at = grid.cursor) {
  const before = page.state,
    changes = edits.blockToggled(before, at, before.symmetry);
  store.commit(changes);
  const covered = model.placesOf(before.cells).filter((place) => String(place) !== String(at));
  for (const place of covered) {
    const letter = model.cellAt(before.cells, place);
    if (letter !== EMPTY && letter !== model.cellAt(changes.cells, place) && letter !== BLOCK)
      page.warn(`The symmetric block covers the ${letter} at ${placeName(place)}.`);
  }
}

/** The cursor moves first, so that candidates are asked for only once, and for the slot that it comes to. */
function blockAndStep() {
  const at = grid.cursor,
    [row, column] = at.map((x, axis) => x + STEP[view.way][axis]);
  if (page.state.cells[row]?.[column]) view.cursor = [row, column];
  toggleBlock(at);
  grid.moveTo(view.cursor);
}

/** @param {Way} way */
function toggleBar(way) {
  const changes = edits.barToggled(page.state, grid.cursor, way, page.state.symmetry);
  if (changes) store.commit(changes);
  else page.complain("A bar goes between two open cells: a block or the edge of the grid needs none.");
}

/** The open cells of the selection, or else that of the cursor. */
const chosenCells = () =>
  (view.selected.size ? [...view.selected] : [String(grid.cursor)]).filter(
    (key) => model.cellAt(page.state.cells, placeOf(key)) !== BLOCK,
  );

/** @param {"circles" | "given"} mark */
function toggleMark(mark) {
  store.commit(edits.markToggled(page.state, mark, chosenCells()));
}

function toggleShading() {
  store.commit(edits.shadingToggled(page.state, chosenCells(), page.input("colour").value.toUpperCase()));
}

/** @param {Slot | undefined} slot */
export function choose(slot, focus = false) {
  if (!slot) return;
  view.way = slot.way;
  grid.moveTo(slot.places[0], focus);
}

/** @param {1 | -1} sign */
function chooseNext(sign) {
  const { slots, slot } = view;
  choose(slots.at(((slot ? slots.indexOf(slot) : -1) + sign) % slots.length), true);
}

/**
 * @param {Place[]} places
 * @param {Slot} [first] the slot to put the cursor in
 */
export function select(places, first) {
  if (first) choose(first);
  else if (places.length) grid.moveTo(places[0], false);
  view.selected = keysOf(places);
  page.draw();
}

/**
 * Whether a slot's entry is unlisted, weak or neither.
 * @param {Slot} slot
 */
export function standingOf(slot) {
  const { objection, flaw, score } = advice.verdicts.get(model.answerOf(page.state, slot)) ?? {};
  return objection ? "unlisted" : flaw || (score !== undefined && score < Number(page.state.weak)) ? "weak" : "";
}

page.onDraw(() => {
  const { state } = page,
    { slots, slot, selected } = view;
  /** @param {(slot: Slot) => boolean} test */
  const cellsWhere = (test) => model.cellsOf(slots.filter(test));
  const numbers = new Map(slots.map(({ places, number }) => [String(places[0]), number]));
  const stuck = new Set(advice.obstacles.flatMap((obstacle) => obstacle.slots));
  const marked = Object.entries({
    slot: cellsWhere((each) => each === slot),
    linked: model.cellsOf(
      slot ? model.linked(state, model.linkStart(state, slot) ?? slot).filter((x) => x !== slot) : [],
    ),
    dead: cellsWhere(({ name }) => stuck.has(name)),
    selected,
    suggested: new Set(Object.keys(state.suggested)),
    rebus: new Set(Object.keys(state.rebus)),
    circle: new Set(state.circles),
    shaded: new Set(Object.keys(state.shading)),
    given: new Set(state.given),
    "bar-right": new Set(state.bars_right),
    "bar-below": new Set(state.bars_below),
    weak: cellsWhere((each) => standingOf(each) === "weak"),
    unlisted: cellsWhere((each) => standingOf(each) === "unlisted"),
  });
  grid.cursor = view.cursor;
  grid.draw(state.cells.length, state.cells[0].length, (place) => {
    const at = String(place),
      letter = model.letterAt(state, place),
      block = letter === BLOCK;
    return {
      text: state.rebus[at] ?? (block || letter === EMPTY ? "" : letter),
      number: numbers.get(at),
      marks: { block, ...Object.fromEntries(marked.map(([name, cells]) => [name, cells.has(at)])) },
    };
  });
  const width = state.cells[0].length;
  if (!changed(grid.root, [state.shading, state.cells.length, width])) return;
  page.all('[data-id="grid"] .cell').forEach((cell, at) => {
    cell.style.setProperty("--shade", state.shading[`${Math.floor(at / width)},${at % width}`] ?? null);
  });
});
page.warnWhile(() =>
  Object.entries(page.state.rebus).map(([key, text]) => {
    const letter = model.cellAt(page.state.cells, placeOf(key)),
      advice = "For another letter, type that in the cell first.";
    return !isWord(text) && `A fill takes the rebus ${text} for ${letter}. ${advice}`;
  }),
);
page.onSwitch(() => {
  Object.assign(view, { cursor: [0, 0], way: "A", selected: new Set() });
  anchor = [0, 0];
});

page.button("block").onclick = () => toggleBlock();
page.button("circle").onclick = () => toggleMark("circles");
page.button("give").onclick = () => toggleMark("given");
page.button("shade").onclick = toggleShading;
page.button("bar_right").onclick = () => toggleBar("A");
page.button("bar_below").onclick = () => toggleBar("D");
onSubmit(page.part("rebusing"), () => {
  const text = rebusBox.value.normalize("NFC").toUpperCase().replace(/\s/g, "");
  if (model.cellAt(page.state.cells, grid.cursor) === BLOCK) return page.complain("A block cannot hold a “Rebus”.");
  if (/[.#]/.test(text))
    return page.complain("A “Rebus” cannot have . or #, which stand for an empty cell and a block.");
  store.commit(edits.rebusWritten(page.state, grid.cursor, text));
  grid.focus();
  advance(1);
});
