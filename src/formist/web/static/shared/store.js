// The work that one editor has open: its undo history, and its place on the shelf.

import { Settings } from "./settings.js";
import * as shelf from "./shelf.js";

const HISTORY = 200;

/**
 * What a store must know about one editor's work.
 * @template State
 * @typedef {object} Kind
 * @property {State} initial
 * @property {(state: State) => string} nameOf What the shelf calls it.
 * @property {(state: State) => boolean} isEmpty Whether it has only settings, and is not worth a place on the shelf.
 * @property {(keyof State)[]} [incidental] Fields that change without an edit, and so do not tell two pieces apart.
 * @property {Record<number, (state: State) => State>} [upgrades] Each takes work of its version to the next.
 */

/** @template {Record<string, unknown>} State */
export class Store {
  /** @type {State[]} */
  #past = [];
  /** @type {State[]} */
  #future = [];
  /** @type {string | null} */
  #group = null;
  /** @type {string | null} What the shelf held when this tab last read or wrote it. */
  #seen = null;
  /** @type {AbortController | null} */
  #lock = null;
  #owned = true;
  #begun = 0;
  /** This grows whenever the user changes the work or its settings, or other work is opened. */
  revision = 0;
  /** Whether the work became a copy, because another tab has it. */
  copied = false;
  /** @type {Record<string, string>} The settings that this work had of its own in an earlier version, and now lacks. */
  former = {};
  /** Whether the browser refused the last change. */
  unsaved = false;
  /** The state changed, for any reason. */
  onchange = () => {};
  /** The user changed the work. */
  onedit = () => {};
  /** Other work took its place. */
  onswitch = () => {};

  /**
   * @param {string} editor
   * @param {Kind<State>} kind
   * @param {(text: string) => void} warn
   */
  constructor(editor, kind, warn) {
    this.editor = editor;
    this.kind = kind;
    this.warn = warn;
    this.settings = new Settings(editor, kind.initial);
    this.state = kind.initial;
    this.key = shelf.newKey(editor);
  }

  /** Gives the person and the lists any settings that they lack, from the latest work of earlier versions. */
  adoptSettings() {
    const earlier = shelf.shelved(this.editor).map(({ stored }) => stored);
    for (const stored of [...earlier, shelf.unpacked(shelf.read(`formist.${this.editor}`), [1])])
      if (stored && stored.version < shelf.VERSION)
        this.settings.adopt({ list: this.kind.initial.list, ...stored.state });
  }

  /** Takes up the settings again, which another editor or tab may have changed. */
  refresh() {
    this.#become(this.state);
    this.onchange();
  }

  /** Opens what this tab had open before a reload, or else the latest work. */
  load() {
    if (this.#adoptVersion1()) return;
    const own = shelf.read(`formist.open.${this.editor}`, "sessionStorage");
    const key = own && shelf.read(own) ? own : shelf.shelved(this.editor).find(({ stored }) => stored)?.key;
    if (!key || !this.open(key)) this.#switchTo(shelf.newKey(this.editor), this.kind.initial, null);
  }

  /** Version 1 kept one piece of work for each editor. It moves to the shelf, or is set aside if it cannot. */
  #adoptVersion1() {
    const key = `formist.${this.editor}`,
      text = shelf.read(key);
    if (text === null) return false;
    const stored = shelf.unpacked(text, [1]);
    if (stored && this.#tryToShow(shelf.newKey(this.editor), stored, null)) {
      if (this.#save()) shelf.write(key, null);
      return true;
    }
    const taken = ![null, text].includes(shelf.read(`${key}.unread`));
    if (shelf.write(`${key}.unread${taken ? `.${Date.now()}` : ""}`, text)) shelf.write(key, null);
    this.warn("The work kept here is damaged, or from another version of Formist. It is set aside.");
    return false;
  }

  /**
   * Opens work from the shelf, and tells whether that worked.
   * @param {string} key
   */
  open(key) {
    if (!this.#mayLeave()) return false;
    const text = shelf.read(key),
      stored = shelf.unpacked(text);
    if (stored && this.#tryToShow(key, stored, text)) return true;
    this.warn("Some work cannot be opened: it is damaged, or from a later Formist. It stays under “Shelf…”.");
    return false;
  }

  /**
   * Begins other work, and tells whether that happened. What was open stays on the shelf.
   * @param {Partial<State>} fields whatever differs from a blank; settings among them are ignored
   */
  start(fields) {
    if (!this.#mayLeave()) return false;
    if (this.kind.isEmpty(this.state) && !this.#isShared()) shelf.write(this.key, null);
    this.#switchTo(shelf.newKey(this.editor), { ...this.kind.initial, ...fields }, null);
    if (!this.#save()) this.onchange();
    return true;
  }

  /**
   * Puts work on the shelf without opening it, and tells whether that worked.
   * @param {State} state
   */
  shelve(state) {
    // It must count as older than the open work, which may be saved within the same millisecond.
    return shelf.write(shelf.newKey(this.editor), this.#packed(state, Date.now() - 1));
  }

  /** @param {string} key */
  delete(key) {
    shelf.write(key, null);
    if (key === this.key) this.#switchTo(shelf.newKey(this.editor), this.kind.initial, null);
    else if (this.unsaved && this.#save()) this.onchange();
  }

  get canUndo() {
    return this.#past.length > 0;
  }
  get canRedo() {
    return this.#future.length > 0;
  }

  /**
   * Makes a change. One to the puzzle can be undone, and one to a setting goes to its owner.
   * @param {Partial<State>} changes
   * @param {string | null} group consecutive changes of one group, such as typing in a field, are undone together
   */
  commit(changes, group = null) {
    this.settings.keep(changes, changes.list ?? this.state.list);
    if (!Object.keys(this.settings.without(changes)).length) {
      this.onedit();
      return this.refresh();
    }
    if (group === null || group !== this.#group) this.#past = [...this.#past.slice(1 - HISTORY), this.state];
    this.#future = [];
    this.#group = group;
    this.#edit({ ...this.state, ...changes });
  }

  /**
   * Notes a search's result. That is no work of the user's, so it makes neither an undo step nor a copy.
   * @param {Partial<State>} changes
   */
  amend(changes) {
    this.state = this.settings.over({ ...this.state, ...changes });
    if (this.#seen !== null && !this.#isShared()) this.#save();
    this.onchange();
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }
  redo() {
    this.#travel(this.#future, this.#past);
  }

  /**
   * @param {State[]} from
   * @param {State[]} to
   */
  #travel(from, to) {
    const state = from.pop();
    if (!state) return;
    to.push(this.state);
    this.#group = null;
    this.#edit(state);
  }

  /** @param {State} state */
  #edit(state) {
    this.#become(state);
    if (this.#isShared()) {
      this.#take(shelf.newKey(this.editor), null);
      this.copied = true;
    }
    this.#save();
    this.onedit();
    this.onchange();
  }

  /**
   * The state stays the same object unless something in it has changed.
   * @param {State} state
   */
  #become(state) {
    const next = this.settings.over(state),
      before = this.state;
    if (state === before && this.settings.names.every((name) => next[name] === before[name])) return;
    this.state = next;
    this.revision++;
  }

  /**
   * @param {State} state
   * @param {number} time
   */
  #packed(state, time, begun = time) {
    return shelf.packed(this.kind.nameOf(state), this.settings.without(state), time, begun);
  }

  /** Whether another tab has this work open, or has changed it. */
  #isShared() {
    const stored = shelf.read(this.key);
    return stored !== null && (!this.#owned || stored !== this.#seen);
  }

  #save() {
    const text = this.#packed(this.state, Date.now(), this.#begun);
    this.unsaved = !shelf.write(this.key, text);
    if (!this.unsaved) this.#seen = text;
    return !this.unsaved;
  }

  /** @param {shelf.Stored} stored */
  #upgraded(stored) {
    // Version 2 kept an encoding with each piece, beside the one that each upload has.
    const { encoding: _, ...fields } = stored.state;
    let state = { ...this.kind.initial, ...fields };
    for (let version = stored.version; version < shelf.VERSION; version++)
      state = this.kind.upgrades?.[version]?.(state) ?? state;
    return state;
  }

  /** The text of each piece of work by its key, with any changes that the browser refused. */
  items() {
    const items = new Map(shelf.shelved(this.editor).map(({ key }) => [key, shelf.read(key) ?? ""]));
    return this.unsaved ? items.set(this.key, this.#packed(this.state, Date.now(), this.#begun)) : items;
  }

  /**
   * A text that two stored pieces share if they are the same work, whenever and by whichever version they were saved.
   * @param {string} text
   */
  essence(text) {
    /** @type {(key: string, value: unknown) => unknown} */
    const sorted = (_, value) =>
      value?.constructor === Object
        ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
        : value;
    try {
      const fields = this.settings.without(this.#upgraded(/** @type {shelf.Stored} */ (shelf.unpacked(text))));
      for (const name of this.kind.incidental ?? []) delete fields[String(name)];
      return JSON.stringify(fields, sorted);
    } catch {
      return text;
    }
  }

  /** Whether work of version 1 has yet to move to the shelf. */
  get hasVersion1() {
    return shelf.read(`formist.${this.editor}`) !== null;
  }

  #mayLeave() {
    return !this.unsaved || confirm("The browser could not keep your latest changes. Leave them, and lose them?");
  }

  /**
   * Drawing is the test of stored work. If that fails, what was open comes back.
   * @param {string} key
   * @param {shelf.Stored} stored
   * @param {string | null} seen
   */
  #tryToShow(key, stored, seen) {
    const before = /** @type {const} */ ([this.key, this.state, this.#seen]);
    try {
      const state = this.#upgraded(stored);
      this.kind.nameOf(state); // Saving needs a name.
      this.#switchTo(key, state, seen, this.settings.chosenIn(stored.state));
      return true;
    } catch {
      this.#switchTo(...before);
      return false;
    }
  }

  /**
   * @param {string} key
   * @param {State} state
   * @param {string | null} seen
   * @param {Record<string, string>} former
   */
  #switchTo(key, state, seen, former = {}) {
    this.#take(key, seen);
    this.#become({ ...state });
    [this.#past, this.#future, this.#group] = [[], [], null];
    [this.unsaved, this.copied] = [false, false];
    this.former = Object.fromEntries(Object.entries(former).filter(([name, value]) => this.state[name] !== value));
    this.onswitch();
    this.onchange();
  }

  /**
   * Only the tab that holds a key's lock writes to that key. The lock passes on when the tab closes.
   * @param {string} key
   * @param {string | null} seen
   */
  #take(key, seen) {
    [this.key, this.#seen, this.#owned] = [key, seen, seen === null];
    this.#begun = shelf.begunOf(shelf.unpacked(seen)) || Date.now();
    shelf.write(`formist.open.${this.editor}`, key, "sessionStorage");
    this.#lock?.abort();
    this.#lock = new AbortController();
    const { signal } = this.#lock;
    const hold = () => {
      if (signal.aborted) return;
      this.#owned = true;
      return new Promise((release) => signal.addEventListener("abort", release));
    };
    navigator.locks.request(key, { signal }, hold).catch(() => {});
  }
}
