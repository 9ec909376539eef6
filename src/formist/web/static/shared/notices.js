// What an editor tells its user. The status line is about the last action, and a warning is about the present state.

import { capitalised, changed, element } from "./dom.js";
import { packed, read, unpacked, write } from "./shelf.js";

/** @typedef {() => (string | false | null | undefined)[]} Facts Gives the warnings that hold now. */

export class Notices {
  /** @type {Facts[]} */
  #facts = [];
  /** @type {Map<string, number | null>} The revision that each is about, or null while its action may still edit. */
  #remarks = new Map();
  /** @type {string[]} */
  #shown = [];

  /**
   * @param {HTMLElement} section
   * @param {(text: string) => (Node | string)[]} linked turns the names of controls into links to them
   * @param {{key: string, revision: number}} work
   */
  constructor(section, linked, work) {
    const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (section.querySelector(selector));
    this.status = find(".status");
    this.status.tabIndex = -1;
    this.list = find(".warnings ul");
    this.dismissAll = find(".warnings > button");
    this.dismissAll.onclick = () => this.#dismiss(this.#shown);
    this.linked = linked;
    this.work = work;
    this.key = `formist.dismissed.${section.dataset.page}`;
    /** What was dismissed in this tab, under the key of the work. */
    this.dismissed = /** @type {Record<string, string[]>} */ (unpacked(read(this.key, "sessionStorage"))?.state ?? {});
    for (const event of ["keydown", "pointerdown", "click", "input", "paste", "drop"])
      addEventListener(event, () => this.#settle(), true);
    // On a phone the notices cover the foot of the screen, and the page must be able to scroll clear of them.
    const box = find(".notices");
    new ResizeObserver(() => {
      if (!section.hidden) document.documentElement.style.setProperty("--notices", `${box.offsetHeight}px`);
    }).observe(box);
  }

  say = (text = "") => {
    this.status.replaceChildren(...this.linked(capitalised(text)));
    this.status.classList.remove("error");
  };

  /** @param {string} text */
  complain = (text) => {
    this.say(text);
    this.status.classList.add("error");
  };

  /**
   * Shows whatever `facts` gives, each time that the editor is drawn. So a warning goes when its cause does.
   * @param {Facts} facts
   */
  warnWhile = (facts) => {
    this.#facts.push(facts);
  };

  /**
   * Warns of the work as the present action leaves it, and so until the next change.
   * @param {string[]} texts
   */
  warn = (...texts) => {
    if (!texts.length) return;
    for (const text of texts) this.#remarks.set(text, null);
    this.#keepDismissed(this.#dismissed().filter((text) => !texts.includes(text)));
    this.draw();
  };

  /** The user is acting again, so any change from now on is no part of the action that warned. */
  #settle() {
    for (const [text, revision] of this.#remarks) this.#remarks.set(text, revision ?? this.work.revision);
  }

  draw() {
    const { revision } = this.work;
    this.#remarks = new Map([...this.#remarks].filter(([, about]) => (about ?? revision) === revision));
    const all = [...this.#remarks.keys(), ...this.#facts.flatMap((facts) => facts())];
    this.#shown = [...new Set(all.map((text) => text || ""))].filter((x) => x && !this.#dismissed().includes(x));
    if (!changed(this.list, this.#shown)) return;
    this.dismissAll.hidden = this.#shown.length < 2;
    this.dismissAll.textContent = `Dismiss all ${this.#shown.length}`;
    const items = this.#shown.map((text) => {
      const dismiss = element("button", { onclick: () => this.#dismiss([text]) }, "Dismiss");
      return element("li", {}, element("span", {}, ...this.linked(capitalised(text))), dismiss);
    });
    this.list.replaceChildren(...items);
  }

  #dismissed() {
    return this.dismissed[this.work.key] ?? [];
  }

  /** @param {string[]} texts */
  #keepDismissed(texts) {
    this.dismissed[this.work.key] = texts;
    write(this.key, packed("", this.dismissed), "sessionStorage");
  }

  /** @param {string[]} texts */
  #dismiss(texts) {
    this.#keepDismissed([...this.#dismissed(), ...texts]);
    this.draw();
    (this.list.querySelector("button") ?? this.status).focus();
  }
}
