// One editor's work: its undo history, and its copy in the browser's storage.

const VERSION = 1;
const HISTORY = 200;

/** @template State */
export class Store {
  /** @type {State[]} */
  #past = [];
  /** @type {State[]} */
  #future = [];
  /** @type {string | null} */
  #group = null;

  /**
   * @param {string} name
   * @param {State} initial
   * @param {(text: string) => void} complain
   */
  constructor(name, initial, complain) {
    this.key = `formist.${name}`;
    this.initial = initial;
    this.complain = complain;
    this.onchange = () => {};
    this.state = initial;
  }

  /** Loads the stored work. Work that cannot be shown is copied to another key, so that it is not lost. */
  load() {
    let text = null;
    try {
      text = localStorage.getItem(this.key);
      const { version, state } = text ? JSON.parse(text) : { version: VERSION };
      if (version !== VERSION) throw new RangeError("another version");
      this.state = { ...this.initial, ...state };
      this.onchange();
    } catch {
      this.state = this.initial;
      this.onchange();
      if (!text) return;
      this.#write(`${this.key}.unread`, text);
      this.complain("The work kept here is damaged, or from another version of Formist. It is set aside.");
    }
  }

  get canUndo() {
    return this.#past.length > 0;
  }
  get canRedo() {
    return this.#future.length > 0;
  }

  /**
   * Makes a change that can be undone.
   * @param {Partial<State>} changes
   * @param {string | null} group consecutive changes of one group, such as typing in a field, are undone together
   */
  commit(changes, group = null) {
    if (group === null || group !== this.#group) this.#past = [...this.#past.slice(1 - HISTORY), this.state];
    this.#future = [];
    this.#group = group;
    this.amend(changes);
  }

  /**
   * Makes a change without adding an undo step, as for a search's result.
   * @param {Partial<State>} changes
   */
  amend(changes) {
    this.state = { ...this.state, ...changes };
    this.#write(this.key, JSON.stringify({ version: VERSION, state: this.state }));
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
    this.amend(state);
  }

  /**
   * @param {string} key
   * @param {string} text
   */
  #write(key, text) {
    try {
      localStorage.setItem(key, text);
    } catch {
      this.complain("The browser cannot keep this work. Download it before you leave.");
    }
  }
}
