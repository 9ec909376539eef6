// The classroom's work: a form, and the word-find or criss-cross that was made from it.

import { ARROWS } from "../shared/controls.js";
import { linesOf, listed, picked, splitWords } from "../shared/dom.js";
import { Page, SHARED } from "../shared/page.js";
import { isReplaced, offerWordBox, pastedWords, withLayout } from "../shared/word-box.js";

/** @import { CrissCross, Match, WordFind } from "./replies.js" */

/** @typedef {Match & {display: string, clue?: string, secret?: boolean}} Placement */

const FORM = {
  kind: "wordfind",
  words: "",
  layout: /** @type {import("../shared/word-table.js").Layout} */ ({}),
  language: "",
  fold_accents: false,
  auto_clues: false,
  size: "",
  secret: "",
  mask: "",
  message: "",
  directions: Object.keys(ARROWS),
  wrap: false,
  pack: false,
  list: "english",
  min_score: "80",
};
const INITIAL = {
  ...SHARED,
  ...FORM,
  title: "",
  /** The title that the words had above them when the puzzle was made. */
  heading: "",
  copies: "1",
  large_print: false,
  lower_case: false,
  no_key: false,
  key: true,
  editing: false,
  puzzle: /** @type {WordFind | null} */ (null),
  crisscross: /** @type {CrissCross | null} */ (null),
  /** The form as it was when the puzzle was made. */
  made: FORM,
  /** Whether the puzzle is just as it was made, and has not been printed or downloaded. */
  draft: true,
  /** Whether the word-find was changed by hand or opened from a file, so that it could not be made again. */
  edited: false,
  /** The warnings about the puzzle as it was made. */
  notes: /** @type {string[]} */ ([]),
};

/**
 * @typedef {typeof INITIAL} State
 * @typedef {typeof FORM} Form
 */

export const page = new Page("wordfind", {
  initial: INITIAL,
  settings: ["kind", "language", "fold_accents", "auto_clues", "directions", "large_print", "lower_case", "no_key"],
  incidental: ["draft"],
  nameOf,
  isEmpty: (state) => !(state.puzzle || state.crisscross || state.words + state.title + state.secret + state.message),
  upgrades: { 1: upgrade, 2: upgradeForms },
});
const titleField = /** @type {HTMLInputElement} */ (page.all('[name="title"]')[0]);
offerWordBox(page, {
  text: "words",
  layout: "layout",
  roles: ["clue"],
  onread: (table) => titleField.setAttribute("placeholder", table?.title ?? ""),
});

/** @param {State} state */
function nameOf({ title, heading, words, puzzle, crisscross }) {
  const hidden = puzzle && contentsOf(puzzle).placements.map(({ display }) => display);
  const made = hidden ?? (crisscross && Object.values(crisscross.spellings));
  const name = title.trim() || heading || listed(made ?? splitWords(words), 4).slice(0, 80) || "Untitled";
  return made ? `${name} (${puzzle ? "word-find" : "criss-cross"})` : name;
}

/** @type {(state: Form) => Form} */
export const formOf = (state) => picked(state, /** @type {(keyof Form)[]} */ (Object.keys(FORM)));

/**
 * The request that makes a puzzle, without the options that its kind has no use for.
 * @param {Form} form
 */
export function briefOf(form) {
  const { kind, words, layout, size, secret, mask, message, directions, wrap, pack, list, min_score } = form;
  const brief = {
    ...pastedWords(words.trimEnd(), layout, form),
    size: size.trim() || null,
    secret: splitWords(secret),
  };
  if (kind === "crisscross") return { ...brief, auto_clues: form.auto_clues };
  const packing = pack ? { pack, list, min_score: Number(min_score) } : {};
  return { ...brief, mask: mask || null, message, directions, wrap, ...packing };
}

/** @param {State} state */
export const hasPuzzle = ({ puzzle, crisscross }) => Boolean(puzzle ?? crisscross);

/**
 * Whether the form asks for another puzzle than was made. The lowest score is the list's, and any puzzle may change it.
 * @param {State} state
 * @param {(keyof Form)[]} ignored
 */
function differs(state, ...ignored) {
  const asked = { ...state, ...picked(state.made, ["min_score", ...ignored]) };
  return JSON.stringify(briefOf(asked)) !== JSON.stringify(briefOf(state.made));
}

/** @param {State} state */
export const isOutdated = (state) => hasPuzzle(state) && differs(state);

/**
 * Whether an edited word-find is outdated only by some of its words. A packed one has words that the box lacks.
 * @param {State} state
 */
export const canFollow = (state) =>
  state.edited &&
  !state.made.pack &&
  isOutdated(state) &&
  !differs(state, "words", "layout") &&
  !isReplaced(state.made.words, state.words);

/**
 * Reads a word-find's saved JSON file, which the editor keeps as text.
 * @param {WordFind} puzzle
 * @returns {{cells: string[][], placements: Placement[], language?: string, banned?: string[], seed: number}
 *   & Pick<State, "title" | "message" | "directions" | "wrap">}
 */
export function contentsOf(puzzle) {
  const saved = JSON.parse(puzzle.saved);
  // Version 1 has only rows, in which each code point is a cell.
  return { cells: saved.rows.map((/** @type {string} */ row) => [...row]), ...saved };
}

/**
 * What a word-find and a criss-cross both have.
 * @param {Pick<State, "puzzle" | "crisscross">} made
 */
export function outlineOf({ puzzle, crisscross }) {
  if (!puzzle) {
    const { spellings = {}, clues = {}, title = "", seed } = crisscross ?? {};
    return { words: Object.keys(spellings), clues: Object.keys(clues).length, title, seed };
  }
  const { placements, title, seed } = contentsOf(puzzle);
  return {
    words: placements.map(({ word }) => word),
    clues: placements.filter(({ clue }) => clue).length,
    title,
    seed,
  };
}

/**
 * The form that would make a word-find like this one.
 * @param {WordFind} puzzle
 * @returns {Form}
 */
export function formFor(puzzle) {
  const { cells, placements, message, directions, wrap, language = "" } = contentsOf(puzzle);
  const shown = placements.filter(({ secret }) => !secret),
    secrets = placements.filter(({ secret }) => secret);
  return {
    ...FORM,
    words: shown.map(({ display, clue }) => (clue ? `${display}\t${clue}` : display)).join("\n"),
    layout: shown.some(({ clue }) => clue) ? { columns: ["word", "clue"], header: false } : { reading: "phrases" },
    secret: secrets.map(({ display }) => display).join(", "),
    size: `${cells.length}x${cells[0].length}`,
    mask: puzzle.mask ?? "",
    fold_accents: Boolean(puzzle.folded),
    message,
    directions,
    wrap,
    language,
  };
}

/**
 * @param {State} state
 * @returns {State}
 */
function upgradeForms(state) {
  // Whatever was no draft may have been edited.
  const edited = Boolean(state.puzzle) && !state.draft;
  return { ...withLayout(state), edited, made: { ...FORM, ...withLayout(state.made) } };
}

/**
 * Version 1 did not note which form made the puzzle, so that is read from the puzzle.
 * @param {State} state
 * @returns {State}
 */
function upgrade(state) {
  if (!state.puzzle) return state;
  const { words, message, directions, wrap } = formFor(state.puzzle),
    typed = splitWords(state.words);
  const hidden = linesOf(words),
    same = typed.every((word) => hidden.includes(word)) && (state.pack || hidden.every((word) => typed.includes(word)));
  const made = { ...formOf(state), message, directions, wrap, words: same ? state.words : words };
  return { ...state, made, draft: false, editing: true };
}
