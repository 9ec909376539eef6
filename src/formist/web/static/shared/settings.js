// The settings that no puzzle owns: the person's, and each word list's. Every other field of a state is its puzzle's.

import { read, write } from "./shelf.js";

/** @typedef {Record<string, unknown>} Fields */

export const PREFIX = "formist.setting.";
/** These have one value, whichever puzzle is open. */
const PERSON = ["paper", "personal", "contact", "polish"];
/** These are scores, which mean something only on the scale of one list. */
const LIST = ["min_score", "weak"];
/** The editors want different parts of a built-in list: a word-find's filler should be commoner than a square's words. */
const BUILT_IN = /^(english|crossword(-\d+)?)$/;

/** @type {Map<string, string>} What the browser refused to store, which still holds in this tab. */
const unstored = new Map();
/** @param {string} key */
export const setting = (key) => unstored.get(key) ?? read(PREFIX + key);

/**
 * @param {string} key
 * @param {string} value
 */
export function keepSetting(key, value) {
  if (write(PREFIX + key, value)) unstored.delete(key);
  else unstored.set(key, value);
}

/** The settings of one editor. */
export class Settings {
  /** A setting was changed here. */
  static onset = (/** @type {string} */ _name) => {};

  /**
   * @param {string} editor
   * @param {Fields} initial the editor's blank state, which tells which settings it has, and their usual values
   */
  constructor(editor, initial) {
    this.editor = editor;
    this.initial = initial;
    this.names = [...PERSON, ...LIST].filter((name) => name in initial);
  }

  /**
   * @param {string} name
   * @param {unknown} list
   */
  #key(name, list) {
    if (PERSON.includes(name)) return name;
    return `${name}.${list}${BUILT_IN.test(String(list)) ? `.${this.editor}` : ""}`;
  }

  /**
   * A user's own list may be on any scale, so none of its words is left out until the user says so.
   * @param {string} name
   * @param {unknown} list
   */
  #usual(name, list) {
    return name === "min_score" && !BUILT_IN.test(String(list)) ? "0" : this.initial[name];
  }

  /**
   * The state with the present settings of the person, and of its list.
   * @template {Fields} State
   * @param {State} state
   * @returns {State}
   */
  over(state) {
    const values = this.names.map((name) => [
      name,
      setting(this.#key(name, state.list)) ?? this.#usual(name, state.list),
    ]);
    return { ...state, ...Object.fromEntries(values) };
  }

  /**
   * The fields that belong to the puzzle.
   * @param {Fields} fields
   */
  without(fields) {
    return Object.fromEntries(Object.entries(fields).filter(([name]) => !this.names.includes(name)));
  }

  /**
   * Stores those of the fields that are settings.
   * @param {Fields} fields
   * @param {unknown} list
   */
  keep(fields, list) {
    for (const name of this.names.filter((each) => each in fields)) {
      keepSetting(this.#key(name, list), String(fields[name]));
      Settings.onset(name);
    }
  }

  /**
   * The settings in work of an earlier version, where each puzzle had its own. A usual value is no choice of the person's.
   * @param {Fields} state
   * @returns {Record<string, string>}
   */
  chosenIn(state) {
    const chosen = (/** @type {string} */ name) => LIST.includes(name) || state[name] !== this.initial[name];
    const names = this.names.filter((name) => typeof state[name] === "string" && chosen(name));
    return Object.fromEntries(names.map((name) => [name, String(state[name])]));
  }

  /**
   * Takes from work of an earlier version the settings that have no value yet.
   * @param {Fields} state
   */
  adopt(state) {
    const fresh = Object.entries(this.chosenIn(state)).filter(
      ([name]) => setting(this.#key(name, state.list)) === null,
    );
    this.keep(Object.fromEntries(fresh), state.list);
  }
}
