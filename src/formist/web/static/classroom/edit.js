// Changes a finished word-find by hand, one word or one letter at a time.

import { ARROWS } from "../shared/controls.js";
import {
  keysOf,
  normalised,
  onSubmit,
  placeName,
  setDisabled,
  setItems,
  setOptions,
  splitWords,
} from "../shared/dom.js";
import { GridView, pastedLetters } from "../shared/grid.js";
import { pastedWords } from "../shared/word-box.js";
import { contentsOf, page } from "./form.js";

/** @import { Placement, State } from "./form.js" */
/** @import { WordFind } from "./replies.js" */

const FLAWS = {
  missing: "is missing from",
  doubled: "appears a second time at",
  rude: "is a rude word, at",
  banned: "is a banned word, at",
  message: "is no longer spelled from",
};
const [placed, direction] = ["placed", "direction"].map((id) => page.select(id));
const [another, clue] = ["another", "clue"].map((id) => page.input(id));
const wordButtons = ["move", "shuffle", "turn", "remove"].map((id) => page.button(id));
let directionShown = "";

const grid = new GridView(page.part("grid"), {
  move: () => page.draw(),
  refuse: (text) => page.warn(text),
  language: () => page.state.made.language,
  letter: type,
  paste: (text) =>
    page.attempt(async () => {
      const row = page.state.puzzle ? contentsOf(page.state.puzzle).cells[grid.cursor[0]] : [];
      const room = [...row, "#"].indexOf("#", grid.cursor[1]) - grid.cursor[1];
      for (const letter of pastedLetters(text, room, page.state.made.language)) type(letter);
    }),
});

/** @param {string} letter */
function type(letter) {
  edit({ action: "letter", start: grid.cursor, letter }, `Changed ${placeName(grid.cursor)}.`);
  grid.step([0, 1]);
}

page.onDraw(() => {
  const { puzzle, editing, key } = page.state;
  page.part("editable").hidden = !puzzle;
  page.part("editor").hidden = !(puzzle && editing);
  setItems(
    page.part("problems"),
    (puzzle?.problems ?? []).map(({ kind, word, cells }) => `${word} ${FLAWS[kind]} ${placeName(cells[0] ?? [0, 0])}`),
  );
  if (!puzzle) return grid.draw(0, 0);
  const { placements, directions } = contentsOf(puzzle);
  /** @param {Placement} placement */
  const where = ({ direction, cells }) => (key ? `  ${ARROWS[direction]} ${placeName(cells[0])}` : "");
  // No word takes the place of a removed one, so that a second press of Remove removes nothing.
  setOptions(
    placed,
    placements.map((each) => [each.word, each.display + where(each)]),
    [...placed.options].some(({ value }) => placements.some(({ word }) => word === value)) ? -1 : 0,
  );
  setOptions(
    direction,
    directions.map((name) => [name, `${ARROWS[name]} ${name}`]),
  );
  const current = chosen();
  showDirection(current);
  setDisabled(wordButtons, !current, () => placed.focus());
  if (editing) drawGrid(puzzle, key);
});
page.onSwitch(() => setOptions(placed, []));

const chosen = () =>
  page.state.puzzle ? contentsOf(page.state.puzzle).placements.find(({ word }) => word === placed.value) : undefined;

/**
 * Shows the chosen word's direction. The user's own pick stays until that word or its direction changes.
 * @param {Partial<Placement>} placement
 */
function showDirection({ word, direction: way = "" } = {}) {
  if (directionShown !== `${word} ${way}`) direction.value = way;
  directionShown = `${word} ${way}`;
}

/**
 * @param {WordFind} puzzle
 * @param {boolean} withKey
 */
function drawGrid(puzzle, withKey) {
  const { cells, placements } = contentsOf(puzzle),
    shown = withKey ? placements : [];
  /** @param {{cells: number[][]}[]} things */
  const cover = (things) => keysOf(things.flatMap((thing) => thing.cells));
  const [key, dead, message] = [cover(shown), cover(puzzle.problems), keysOf(withKey ? puzzle.message_cells : [])];
  const slot = cover(shown.filter(({ word }) => word === placed.value));
  grid.draw(cells.length, cells[0].length, (place) => {
    const text = cells[place[0]][place[1]],
      at = String(place),
      block = text === "#";
    const marks = { block, key: key.has(at), message: message.has(at), slot: slot.has(at), dead: dead.has(at) };
    return { text: block ? "" : text, marks };
  });
}

// Each edit builds on the last one's result, so they are sent one after another.
let edits = Promise.resolve();
export const editsDone = () => edits;

/**
 * @param {{action: string, word?: string} & Record<string, unknown>} change
 * @param {string} done the status to show afterwards
 */
function edit(change, done) {
  edits = edits.then(() => page.attempt(() => send(change, done)));
}

/**
 * @param {{action: string, word?: string} & Record<string, unknown>} change
 * @param {string} done
 */
async function send(change, done) {
  const before = page.state;
  if (!before.puzzle) return;
  const request = { ...pastedWords(before.words, before.layout, before.made), saved: before.puzzle.saved };
  const reply = await page.ask("wordfind/edit", { ...request, ...change });
  const { text = before.words, layout = before.layout, notes, ...puzzle } = reply;
  // The puzzle was undone or replaced, or its words were retyped, while the request ran.
  if (page.state.puzzle !== before.puzzle || page.state.words !== before.words) return;
  // What was said when the puzzle was made may be about a word that is gone.
  const said = ["remove", "follow"].includes(change.action) ? { notes: [] } : {};
  page.store.commit({ puzzle, draft: false, edited: true, ...said, ...formAfter(text, layout, change) });
  if (change.action === "add") another.value = clue.value = "";
  page.warn(...notes);
  page.say(done);
}

/** Gives the grid the words and clues of the box. Those that it has already stay where they are. */
export const followWords = () => send({ action: "follow" }, "The grid has the new words, and your edits.");

/**
 * The form follows an added or removed word, and is still up to date if it was before.
 * @param {string} words the Words box with that one change
 * @param {State["layout"]} layout
 * @param {{action: string, word?: string}} change
 * @returns {Partial<State>}
 */
function formAfter(words, layout, { action, word }) {
  const { state } = page,
    others = splitWords(state.secret).filter((each) => normalised(each) !== word && each !== chosen()?.display);
  const wasSecret = action === "remove" && others.length < splitWords(state.secret).length,
    secret = wasSecret ? others.join(", ") : state.secret;
  const made = { ...state.made };
  const wasCurrent = JSON.stringify([made.words, made.layout]) === JSON.stringify([state.words, state.layout]);
  if (wasCurrent || action === "follow") Object.assign(made, { words, layout });
  if (made.secret === state.secret) made.secret = secret;
  return { words, layout, secret, made };
}

/**
 * @param {string} done
 * @param {Record<string, unknown>} change
 */
const editChosen = (done, change) =>
  edit({ action: "move", word: placed.value, ...change }, `${done} ${placed.value}.`);

page.button("follow").onclick = () => {
  edits = edits.then(() => page.attempt(followWords));
};
placed.onchange = () => page.draw();
page.button("move").onclick = () => editChosen("Moved", { start: grid.cursor, direction: direction.value || null });
page.button("shuffle").onclick = () => editChosen("Moved", {});
page.button("turn").onclick = () =>
  editChosen("Turned", { action: "turn", direction: direction.value === chosen()?.direction ? null : direction.value });
page.button("remove").onclick = () => editChosen("Removed", { action: "remove" });
onSubmit(page.part("adding"), () =>
  edit({ action: "add", word: another.value.trim(), clue: clue.value.trim() }, `Added ${another.value}.`),
);
