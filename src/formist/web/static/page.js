// What every editor has: controls that are bound to its store by name, a status line, a word list
// and at most one running search.

import { call, download, encoded } from "./api.js";
import { capitalised, chooseFile, counted, element, required, setOptions } from "./dom.js";
import { Store } from "./store.js";
import { keepList, uploaded } from "./uploads.js";

/**
 * A page's parts are its elements that have a `data-id`, by that id. These are the shared ones.
 * @typedef {Record<"upload" | "stop", HTMLButtonElement> & Partial<Record<"compass" | "empty", HTMLElement>>} SharedParts
 * @typedef {{list: string, min_score: string} & Record<string, unknown>} SharedState
 */

/** @type {Record<string, string>} */
export const ARROWS = { E: "→", SE: "↘", S: "↓", SW: "↙", W: "←", NW: "↖", N: "↑", NE: "↗" };
/** @type {[string, string][]} */
const BUILT_IN = [
  ["english", "English (built in)"],
  ["crossword", "Crossword (built in)"],
  ["crossword-1", "Crossword, first edition (built in)"],
];
/** @type {[string, string][]} The page works without these if the server cannot name them. */
const PERSONAL = await fetch("api/v1/personal-lists")
  .then((response) => response.json())
  .then(({ personal }) => personal.map((/** @type {string} */ name) => [name, `${name} (personal)`]))
  .catch(() => []);

/**
 * @template {SharedState} State
 * @template Parts
 */
export class Page {
  /** @type {AbortController | null} */
  #search = null;

  /**
   * @param {string} name
   * @param {State} initial
   */
  constructor(name, initial) {
    this.section = required(`[data-page="${name}"]`);
    for (const placeholder of this.all("[data-template]")) {
      const template = /** @type {HTMLTemplateElement} */ (required(`#${placeholder.dataset.template}`));
      placeholder.replaceWith(template.content.cloneNode(true));
    }
    /** @type {Parts & SharedParts} */
    this.parts = Object.fromEntries(this.all("[data-id]").map((part) => [part.dataset.id, part]));
    this.store = new Store(name, initial, (text) => this.complain(text));
    /** Each editor replaces this with its own drawing. */
    this.draw = () => {};
    this.parts.compass?.append(
      ...Object.entries(ARROWS).map(([value, arrow]) =>
        element(
          "label",
          { className: "check" },
          element("input", { type: "checkbox", name: "directions", value }),
          `${arrow} ${value}`,
        ),
      ),
    );
    for (const control of this.#controls("[name]")) control.oninput = () => this.#take(control);
    this.parts.upload.onclick = () => chooseFile("", (file) => this.attempt(() => this.#upload(file)));
    this.parts.stop.onclick = () => this.stop();
  }

  get state() {
    return this.store.state;
  }
  get searching() {
    return this.#search !== null;
  }
  get words() {
    return { list: this.state.list, min_score: Number(this.state.min_score) };
  }

  /** @param {string} selector */
  all(selector) {
    return /** @type {HTMLElement[]} */ ([...this.section.querySelectorAll(selector)]);
  }

  /** @param {string} selector */
  #controls(selector) {
    return /** @type {HTMLInputElement[]} */ (this.all(selector));
  }

  /**
   * Commits changes to fields that are named by the page's controls.
   * @param {Record<string, unknown>} changes
   * @param {string | null} group
   */
  #set(changes, group = null) {
    this.store.commit(/** @type {Partial<State>} */ (changes), group);
  }

  render() {
    const { state } = this,
      lists = new Map([...BUILT_IN, ...PERSONAL, ...uploaded]);
    if (!lists.has(state.list)) lists.set(state.list, "An earlier upload");
    setOptions(/** @type {HTMLSelectElement} */ (this.all('[name="list"]')[0]), [...lists]);
    for (const control of this.#controls("[name]")) {
      const value = state[control.name];
      if (control.type === "checkbox")
        control.checked = Array.isArray(value) ? value.includes(control.value) : Boolean(value);
      else if (control.value !== value) control.value = String(value);
    }
    this.draw();
  }

  /**
   * Copies a control's value into the state.
   * @param {HTMLInputElement} control
   */
  #take({ name, type, value, checked }) {
    if (type !== "checkbox") return this.#set({ [name]: value }, type === "select-one" ? null : name);
    if (name !== "directions") return this.#set({ [name]: checked });
    this.#set({ directions: this.#controls('[name="directions"]:checked').map((box) => box.value) });
  }

  /**
   * Shows the parts that display a result or, if there is none yet, the hint on how to make one.
   * @param {boolean} made
   */
  showMade(made) {
    if (this.parts.empty) this.parts.empty.hidden = made;
    for (const part of this.all("[data-made]")) part.hidden = !made;
  }

  /** @param {string[]} lines */
  say(...lines) {
    const [status] = this.all(".status");
    status.textContent = lines.map(capitalised).join("\n");
    status.classList.remove("error");
  }

  /** @param {string[]} lines */
  complain(...lines) {
    this.say(...lines);
    const [status] = this.all(".status");
    status.classList.add("error");
    status.scrollIntoView({ block: "nearest" });
  }

  /**
   * Runs an action, and shows any error in the status line.
   * @param {() => Promise<void>} action
   */
  async attempt(action) {
    try {
      await action();
    } catch (error) {
      const { name, message } = /** @type {Error} */ (error);
      if (name !== "AbortError") this.complain(message);
    }
  }

  /**
   * Starts a search, and cancels any other. The server stops a search when its connection closes.
   * @param {string} doing the status to show meanwhile
   * @param {(signal: AbortSignal) => Promise<void>} action
   */
  async search(doing, action) {
    this.#search?.abort();
    const search = new AbortController();
    this.#search = search;
    this.say(doing);
    this.parts.stop.disabled = false;
    await this.attempt(() => action(search.signal));
    search.abort();
    if (this.#search !== search) return;
    this.#search = null;
    // Disabling the focused button would lose the keyboard focus, so it moves to the button before.
    const before = this.parts.stop.previousElementSibling;
    if (document.activeElement === this.parts.stop && before instanceof HTMLElement) before.focus();
    this.parts.stop.disabled = true;
    this.draw();
  }

  stop() {
    if (!this.#search || this.#search.signal.aborted) return;
    this.#search.abort();
    this.say("Stopped early: the search did not finish.");
  }

  /**
   * @param {"wordfind/save" | "crossword/save"} path
   * @param {() => object | Promise<object>} body
   */
  offerDownloads(path, body) {
    for (const button of this.all("[data-save]")) {
      button.onclick = () =>
        this.attempt(async () => {
          const request = { ...(await body()), format: button.dataset.save, paper: this.state.paper };
          this.say(...(await download(path, request)));
        });
    }
  }

  /** @param {File} file */
  async #upload(file) {
    this.say(`Reading ${file.name}…`);
    const content = await encoded(file, 29);
    const { list, words, notes } = await call("lists", content);
    if (!(await keepList(list, content))) {
      notes.push("The browser cannot keep this list: upload it again when the server restarts.");
    }
    // A list without scores scores 50 for every word, so a higher lowest score would leave no words.
    this.#set({ list, min_score: String(Math.min(50, this.words.min_score)) });
    this.say(`Read ${counted(words, "word")} from ${file.name}.`, ...notes);
  }
}
