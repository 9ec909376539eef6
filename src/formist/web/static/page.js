// What the editors share: named controls bound to a store, a status line, a list and one search.

import { call, download, encoded } from "./api.js";
import { capitalised, chooseFile, counted, element, setOptions } from "./dom.js";
import { Store } from "./store.js";
import { keepList, uploaded } from "./uploads.js";

export const ARROWS = { E: "→", SE: "↘", S: "↓", SW: "↙", W: "←", NW: "↖", N: "↑", NE: "↗" };
const BUILT_IN = [["english", "English (built in)"], ["crossword", "Crossword (built in)"]];

export class Page {
  #search = null;

  constructor(name, initial) {
    this.section = document.querySelector(`[data-page="${name}"]`);
    for (const slot of this.all("[data-template]")) {
      slot.replaceWith(document.getElementById(slot.dataset.template).content.cloneNode(true));
    }
    this.parts = Object.fromEntries(this.all("[data-id]").map((part) => [part.dataset.id, part]));
    this.store = new Store(name, initial, (text) => this.complain(text));
    this.parts.compass?.append(...Object.entries(ARROWS).map(([value, arrow]) => element(
      "label", { className: "check" },
      element("input", { type: "checkbox", name: "directions", value }), `${arrow} ${value}`,
    )));
    for (const control of this.all("[name]")) control.oninput = () => this.#take(control);
    this.parts.upload.onclick = () => chooseFile("", (file) => this.attempt(() => this.#upload(file)));
    this.parts.stop.onclick = () => this.stop();
  }

  get state() { return this.store.state; }
  get searching() { return this.#search !== null; }
  get words() { return { list: this.state.list, min_score: Number(this.state.min_score) }; }

  all(selector) { return [...this.section.querySelectorAll(selector)]; }

  /** Each editor replaces this with its own drawing. */
  draw() {}

  render() {
    const { state } = this, lists = new Map([...BUILT_IN, ...uploaded]);
    if (!lists.has(state.list)) lists.set(state.list, "An earlier upload");
    setOptions(this.all('[name="list"]')[0], [...lists]);
    for (const control of this.all("[name]")) {
      const value = state[control.name];
      if (control.type === "checkbox") control.checked = Array.isArray(value) ? value.includes(control.value) : value;
      else if (control.value !== value) control.value = value;
    }
    this.draw();
  }

  #take({ name, type, value, checked }) {
    if (type !== "checkbox") return this.store.commit({ [name]: value }, type === "select-one" ? null : name);
    if (name !== "directions") return this.store.commit({ [name]: checked });
    this.store.commit({ directions: this.all('[name="directions"]:checked').map((box) => box.value) });
  }

  /** Shows the parts that need a result, or else the invitation to make one. */
  showMade(made) {
    this.parts.empty.hidden = made;
    for (const part of this.all("[data-made]")) part.hidden = !made;
  }

  say(...lines) {
    const [status] = this.all(".status");
    status.textContent = lines.map(capitalised).join("\n");
    status.classList.remove("error");
    return status;
  }

  complain(...lines) {
    const status = this.say(...lines);
    status.classList.add("error");
    status.scrollIntoView({ block: "nearest" });
  }

  async attempt(action) {
    try {
      await action();
    } catch (error) {
      if (error.name !== "AbortError") this.complain(error.message);
    }
  }

  /** Runs a search in place of any other. Closing its connection is what stops the server. */
  async search(doing, action) {
    this.#search?.abort();
    const search = (this.#search = new AbortController());
    this.say(doing);
    this.parts.stop.disabled = false;
    await this.attempt(() => action(search.signal));
    search.abort();
    if (this.#search !== search) return;
    this.#search = null;
    // A disabled button would drop the keyboard's place.
    if (document.activeElement === this.parts.stop) this.parts.stop.previousElementSibling.focus();
    this.parts.stop.disabled = true;
    this.draw();
  }

  stop() {
    if (!this.#search || this.#search.signal.aborted) return;
    this.#search.abort();
    this.say("Stopped early: the search did not finish.");
  }

  offerDownloads(path, body) {
    for (const button of this.all("[data-save]")) {
      button.onclick = () => this.attempt(async () => {
        const request = { ...(await body()), format: button.dataset.save, paper: this.state.paper };
        this.say(...(await download(path, request)));
      });
    }
  }

  async #upload(file) {
    this.say(`Reading ${file.name}…`);
    const content = await encoded(file, 29);
    const { list, words, notes } = await call("lists", content);
    if (!(await keepList(list, content))) {
      notes.push("The browser cannot keep this list: upload it again when the server restarts.");
    }
    // A list without scores has 50 for every word, and a higher floor would leave none.
    this.store.commit({ list, min_score: String(Math.min(50, this.words.min_score)) });
    this.say(`Read ${counted(words, "word")} from ${file.name}.`, ...notes);
  }
}
