// One editor's work: its undo history, and its copy in the browser's storage.

const VERSION = 1;
const HISTORY = 200;

export class Store {
  #past = [];
  #future = [];
  #run = null;

  constructor(name, initial, complain) {
    Object.assign(this, { key: `formist.${name}`, initial, complain, onchange() {} });
    this.state = initial;
  }

  /** Takes up the stored work. If it cannot be shown, it is set aside, never overwritten. */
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

  get canUndo() { return this.#past.length > 0; }
  get canRedo() { return this.#future.length > 0; }

  /** Changes in a row with the same `run`, such as typing in one field, are undone together. */
  commit(changes, run = null) {
    if (run === null || run !== this.#run) this.#past = [...this.#past.slice(1 - HISTORY), this.state];
    this.#future = [];
    this.#run = run;
    this.amend(changes);
  }

  /** A change that is no step of its own, such as a search's result. */
  amend(changes) {
    this.state = { ...this.state, ...changes };
    this.#write(this.key, JSON.stringify({ version: VERSION, state: this.state }));
    this.onchange();
  }

  undo() { this.#travel(this.#past, this.#future); }
  redo() { this.#travel(this.#future, this.#past); }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.state);
    this.#run = null;
    this.amend(from.pop());
  }

  #write(key, text) {
    try {
      localStorage.setItem(key, text);
    } catch {
      this.complain("The browser cannot keep this work. Download it before you leave.");
    }
  }
}
