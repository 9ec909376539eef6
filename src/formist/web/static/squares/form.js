// The form of the word-square editor: the words, the kind of square, and the letters to keep.

import { placeOf, range, rowOf, setOptions } from "../shared/dom.js";
import { GridView, pastedLetters } from "../shared/grid.js";
import { Page, SHARED } from "../shared/page.js";
import { offerWordBox } from "../shared/word-box.js";

/** @import { Replies } from "../shared/replies.js" */
/** @import { Square } from "./replies.js" */
/** @import { Place } from "../shared/dom.js" */

/**
 * @typedef {object} Found What the searches have reported so far.
 * @property {string} question The request that they answer, as JSON.
 * @property {Square[]} [squares]
 * @property {boolean} [listed] Whether the search for those finished.
 * @property {string[]} [notes] Its warnings.
 * @property {string[]} [relaxed] How those squares fall short.
 * @property {number} [rude] How many rude words it left out, if it found no square.
 * @property {number} [count]
 * @property {number} [progress]
 * @property {boolean} [complete] Whether the count finished.
 * @property {Square} [drawn] The one that was drawn at random.
 * @property {Replies["squares/rarer"]} [rarer] If there is no square, those of rarer words.
 * @property {Replies["squares"]} [near] If there is no square, the near misses.
 */

const INITIAL = {
  ...SHARED,
  source: "typed",
  words: "AREA BALL DEAR\nLADY LEAD YARD",
  layout: /** @type {import("../shared/word-table.js").Layout} */ ({}),
  kind: "symmetric",
  height: "", // The typed words' lengths decide it.
  width: "6",
  diagonals: false,
  palindromic: false,
  allow_repeats: false,
  /** Only the letters that were typed. Their mirror images depend on the kind, and are not stored. */
  letters: /** @type {Record<string, string>} */ ({}),
  found: /** @type {Found | null} */ (null),
};
const USUAL_SIDE = "5";
const MOST_SIDE = 12;
const SIDES = range(MOST_SIDE - 1).map((index) => [index + 2, index + 2]);

/** @typedef {typeof INITIAL} State */

export const page = new Page("squares", {
  initial: INITIAL,
  settings: [],
  nameOf: (state) =>
    state.source === "typed"
      ? state.words.trim().replace(/\s+/g, " ").slice(0, 80) || "Untitled"
      : `${sizeOf(state).join("×")} ${state.kind} ${lettersIn(state)}`.trim(),
  isEmpty: ({ source, words, letters }) =>
    source === "typed" && words === INITIAL.words && !Object.values(letters).join(""),
  upgrades: { 1: upgrade, 2: withListed },
  incidental: ["found"],
});
const { store } = page;
const box = offerWordBox(page, { text: "words", layout: "layout", roles: [], usual: { reading: "spaces" } });
const [heights, widths] = ["height", "width"].map((x) => /** @type {HTMLSelectElement} */ (page.all(`[name=${x}]`)[0]));
setOptions(heights, [["", "Any that the words have"], ...SIDES]);
setOptions(widths, SIDES);

/** @param {State} state */
const isMirrored = ({ kind }) => kind === "symmetric" || kind === "cube";
/** @param {State} state */
const needsSize = ({ source, kind }) => source !== "typed" || kind === "rectangle";

/** @param {State} state */
export const nounOf = ({ kind }) => (kind === "rectangle" || kind === "cube" ? kind : "square");

/**
 * The height and the width, which are 0 if the words decide.
 * @param {State} state
 */
function sizeOf(state) {
  const height = state.height || (needsSize(state) ? USUAL_SIDE : 0);
  return [height, state.kind === "rectangle" ? state.width : height].map((side) => Math.min(Number(side), MOST_SIDE));
}

/**
 * @param {Place} place
 * @param {State} state
 */
function letterAt(place, state = page.state) {
  const { letters } = state;
  return letters[String(place)] || (isMirrored(state) && letters[String(place.toReversed())]) || "";
}

/**
 * The typed letters in reading order, without their mirror images.
 * @param {State} state
 */
function lettersIn(state) {
  const [height, width] = sizeOf(state),
    columns = (/** @type {number} */ row) => range(width).slice(isMirrored(state) ? row : 0);
  const rows = range(height).map((row) => columns(row).map((column) => letterAt([row, column], state)));
  return rows
    .map((letters) => letters.join(""))
    .filter(Boolean)
    .join(" ");
}

/** @param {[Place, string][]} writes */
function write(writes) {
  const letters = { ...page.state.letters };
  for (const [place, letter] of writes) {
    if (isMirrored(page.state)) delete letters[String(place.toReversed())];
    letters[String(place)] = letter;
  }
  store.commit({ letters });
}

const grid = new GridView(page.part("grid"), {
  move: () => page.draw(),
  refuse: (text) => page.complain(text),
  letter(letter) {
    write([[grid.cursor, letter]]);
    grid.step([0, 1]);
  },
  erase(backwards) {
    if (backwards && !letterAt(grid.cursor)) grid.step([0, -1]);
    write([[grid.cursor, ""]]);
  },
  paste: (text) =>
    page.attempt(async () => {
      const [row, column] = grid.cursor,
        width = sizeOf(page.state)[1];
      const letters = pastedLetters(text, width),
        start = Math.min(column, width - letters.length);
      write(letters.map((letter, index) => [[row, start + index], letter]));
    }),
});

/** The request for the squares. What does not apply is left undefined, and so is not sent. */
export function question() {
  const { source, kind, diagonals, palindromic, allow_repeats } = page.state,
    [height, width] = sizeOf(page.state);
  const rows = range(height).map((row) => rowOf(range(width).map((column) => letterAt([row, column]) || ".")));
  return {
    rows: height ? rows : undefined,
    double: !isMirrored(page.state) && height === width,
    diagonals: diagonals && (kind === "symmetric" || kind === "double"),
    allow_repeats,
    ...(source === "typed" ? box.request() : page.words),
    cube: kind === "cube" || undefined,
    palindromic: palindromic || undefined,
  };
}

page.onDraw(() => {
  const { source, kind } = page.state,
    [height, width] = sizeOf(page.state);
  box.element.hidden = source !== "typed";
  page.part("listed").hidden = source === "typed";
  heights.options[0].disabled = needsSize(page.state);
  heights.value = String(height || "");
  page.part("wide").hidden = kind !== "rectangle";
  page.part("diagonal").hidden = kind === "rectangle" || kind === "cube";
  page.part("keeping").hidden = !height;
  grid.draw(height, width, (place) => ({ text: letterAt(place), marks: {} }));
});
page.button("clear").onclick = () => {
  store.commit({ letters: {} });
  grid.moveTo([0, 0]);
};

/**
 * Version 1 had only word lists, and stored each letter of a symmetric square twice.
 * @param {State} state
 */
function upgrade(state) {
  const typed = Object.entries(state.letters).filter(([key, letter]) => {
    const [row, column] = placeOf(key);
    return state.kind !== "symmetric" || row <= column || state.letters[`${column},${row}`] !== letter;
  });
  return { ...state, source: "list", letters: Object.fromEntries(typed) };
}

/**
 * Version 2 ranked the squares that it showed.
 * @param {State} state
 */
function withListed(state) {
  if (!state.found) return state;
  const { ranked, ...found } = /** @type {Found & {ranked?: boolean}} */ (state.found);
  return { ...state, found: { ...found, listed: ranked } };
}
