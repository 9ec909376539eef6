// What every editor has: a form that is bound to its store, notices, a word list and at most one running search.

import { bytesOf, call, Refusal } from "./api.js";
import { Controls } from "./controls.js";
import { counted, picked, required, saveFile, setDisabled } from "./dom.js";
import { Notices } from "./notices.js";
import { printSheets } from "./sheets.js";
import { Store } from "./store.js";
import { tryPage } from "./try-it.js";
import { drawLists, offerLists } from "./word-lists.js";

/** @import { EncodedFile } from "./replies.js" */

/**
 * @typedef {Record<"list" | "min_score" | "paper", string>} SharedState
 * @typedef {Pick<Page<SharedState>, "all" | "attempt" | "button" | "call" | "controls" | "say" | "state" | "warn" | "words">
 *   & {store: Pick<Store<SharedState>, "amend" | "commit"> & {kind: {initial: SharedState}}}} AnyPage
 */

export const SHARED = { list: "english", min_score: "50", paper: "a4" };

/** @template {SharedState} State */
export class Page {
  /** @type {{control: AbortController, basis: () => unknown, from: string} | null} */
  #search = null;
  /** @type {(() => void)[]} */
  #drawers = [];
  /** @type {(() => void)[]} */
  #forgetters = [];
  /** What New does. */
  startNew = () => {
    if (this.store.start(this.settings)) this.say("A new page. Your earlier work is under “Shelf…”.");
  };
  /** What Print and Ctrl+P do. */
  print = () => {};
  /** Calls off a search that is about to start by itself. */
  onstop = () => {};

  /**
   * @param {string} name
   * @param {import("./store.js").Kind<State> & {settings: (keyof State)[]}} kind new work starts with the
   * puzzle's fields that `settings` names. settings.js says which fields are the person's and the list's.
   */
  constructor(name, kind) {
    this.section = required(`[data-page="${name}"]`);
    this.kind = kind;
    this.store = new Store(name, kind, (text) => this.warn(text));
    this.controls = new Controls(this.section, (changes, group) =>
      this.store.commit(/** @type {Partial<State>} */ (changes), group),
    );
    this.notices = new Notices(this.section, (text) => this.controls.linked(text), this.store);
    this.say = this.notices.say;
    this.complain = this.notices.complain;
    this.warn = this.notices.warn;
    this.warnWhile = this.notices.warnWhile;
    this.warnWhile(() => this.#troubles());
    // The status is about the work as it was, so an edit outdates it.
    this.store.onedit = () => this.searching || this.say();
    this.store.onswitch = () => {
      this.stop();
      this.say();
      for (const forget of this.#forgetters) forget();
    };
    for (const button of this.all("[data-stop]")) button.onclick = () => this.stop();
    offerLists(this);
  }

  get state() {
    return this.store.state;
  }
  get settings() {
    const kept = picked(this.state, ["list", ...this.kind.settings]);
    return /** @type {Partial<State>} */ (kept);
  }
  get searching() {
    return this.#search !== null && !this.#search.control.signal.aborted;
  }
  get words() {
    return { list: this.state.list, min_score: Number(this.state.min_score) };
  }

  /** What is amiss with how the work is kept. */
  #troubles() {
    const { unsaved, copied, former } = this.store,
      now = /** @type {Record<string, unknown>} */ (this.state);
    const moved = Object.entries(former)
      .filter(([name, value]) => now[name] !== value)
      .map(([name, value]) => `“${this.controls.labels[name]}” ${value}`);
    return [
      unsaved && "The browser cannot keep this work. Download it, or delete some under “Shelf…”.",
      copied && "Another tab has this work too, so your changes go into a copy. Both are under “Shelf…”.",
      moved.length > 0 && `Your puzzles now share some settings. This one had its own: ${moved.join("; ")}.`,
    ];
  }

  /** @param {string} selector */
  all(selector) {
    return /** @type {HTMLElement[]} */ ([...this.section.querySelectorAll(selector)]);
  }
  /** @param {string} id the element's `data-id` */
  part(id) {
    return required(`[data-page="${this.store.editor}"] [data-id="${id}"]`);
  }
  /** @param {string} id */
  button(id) {
    return /** @type {HTMLButtonElement} */ (this.part(id));
  }
  /** @param {string} id */
  input(id) {
    return /** @type {HTMLInputElement} */ (this.part(id));
  }
  /** @param {string} id */
  select(id) {
    return /** @type {HTMLSelectElement} */ (this.part(id));
  }

  /** @param {() => void} draw draws one part of the editor, after those that were added before */
  onDraw(draw) {
    this.#drawers.push(draw);
  }
  /** @param {() => void} forget drops whatever is remembered about the work that was open */
  onSwitch(forget) {
    this.#forgetters.push(forget);
  }

  render() {
    drawLists(this);
    this.controls.show(this.state);
    if (this.#search && JSON.stringify(this.#search.basis()) !== this.#search.from) this.stop();
    this.draw();
  }

  draw() {
    for (const draw of this.#drawers) draw();
    this.notices.draw();
  }

  /**
   * Scrolls to a result if it is off the screen, as it is on a phone, where results are below the form.
   * @param {HTMLElement} part
   */
  bringIntoView(part) {
    const { top } = part.getBoundingClientRect();
    if (top < 0 || top > innerHeight / 2) part.scrollIntoView();
  }

  /**
   * Shows the parts that display a result or, if there is none yet, the hint on how to make one.
   * @param {boolean} made
   */
  showMade(made) {
    this.part("empty").hidden = made;
    for (const part of this.all("[data-made]")) part.hidden = !made;
  }

  /**
   * Sends a request. The caller keeps the reply's `notes` with its result, and shows them with `warnWhile`.
   * @type {typeof call}
   */
  ask = (path, body, signal, report) => call(path, { controls: this.controls.labels, ...body }, signal, report);

  /**
   * Sends a request, and shows the warnings of its reply until the work next changes.
   * @type {typeof call}
   */
  call = async (path, body, signal, report) => {
    const reply = await this.ask(path, body, signal, report);
    this.warn(...reply.notes);
    return reply;
  };

  /**
   * Runs an action, and shows any error in the status line.
   * @param {() => Promise<void>} action
   */
  async attempt(action) {
    try {
      await action();
    } catch (error) {
      const { name, message } = /** @type {Error} */ (error);
      if (error instanceof Refusal) this.warn(...error.notes);
      if (name !== "AbortError") this.complain(message);
    }
  }

  /**
   * Starts a search, and cancels any other. The server stops a search when its connection closes.
   * @param {string} doing the status to show meanwhile
   * @param {(signal: AbortSignal) => Promise<void>} action
   * @param {() => unknown} basis what the search starts from; if this changes, the search is stopped
   */
  async search(doing, action, basis = () => null) {
    this.onstop();
    this.#search?.control.abort();
    const search = { control: new AbortController(), basis, from: JSON.stringify(basis()) };
    this.#search = search;
    this.say(doing);
    this.#enableStop();
    await this.attempt(() => action(search.control.signal));
    search.control.abort();
    if (this.#search !== search) return;
    this.#search = null;
    this.#enableStop();
    this.draw();
  }

  stop() {
    this.onstop();
    if (!this.searching) return;
    this.#search?.control.abort();
    this.say("Stopped early: the search did not finish.");
  }

  #enableStop() {
    for (const stop of /** @type {HTMLButtonElement[]} */ (this.all("[data-stop]")))
      setDisabled([stop], !this.searching, () => /** @type {HTMLElement} */ (stop.previousElementSibling).focus());
  }

  /**
   * Makes Print, Try it and the buttons that download work.
   * @param {(format: string, signal: AbortSignal, printing: boolean) => Promise<EncodedFile>} fileIn
   */
  offerFiles(fileIn) {
    for (const button of this.all("[data-save]")) {
      button.onclick = () =>
        this.search("Making the file…", async (signal) => {
          const file = await fileIn(button.dataset.save ?? "", signal, false);
          saveFile(file.name, bytesOf(file));
          this.say(`Downloaded ${file.name}.`);
        });
    }
    for (const button of this.all("[data-try]")) {
      button.onclick = () =>
        this.search("Making the page…", async (signal) => {
          tryPage(await fileIn("html", signal, false));
          this.say();
        });
    }
    this.print = () =>
      this.search("Laying the pages out…", async (signal) => {
        const file = await fileIn("svg", signal, true);
        this.say(`${counted(printSheets(file), "page")} to print.`);
      });
    for (const button of this.all("[data-print]")) button.onclick = this.print;
  }
}
