// An editor's form. A control that has a name shows the state's field of that name.

import { fetched } from "./api.js";
import { capitalised, digraphs, element, required, setOptions } from "./dom.js";
import { revealTab } from "./tabs.js";

/** @type {Record<string, string>} */
export const ARROWS = { E: "→", SE: "↘", S: "↓", SW: "↙", W: "←", NW: "↖", N: "↑", NE: "↗" };

const choices = await fetched("choices", { language: ["en"], mask: ["circle"], paper: ["a4", "letter"], digraphs: {} });
Object.assign(digraphs, choices.digraphs);
const languages = new Intl.DisplayNames("en", { type: "language" });
const MENUS = {
  language: [
    ["", "Not stated"],
    ...choices.language.map((code) => [code, languages.of(code) ?? code]).sort((a, b) => a[1].localeCompare(b[1])),
  ],
  mask: [["", "Rectangle"], ...choices.mask.map((name) => [name, capitalised(name)])],
  paper: choices.paper.map((name) => [name, capitalised(name)]),
};

/**
 * What the page calls a control. A colon or a comma starts an explanation, which is left out.
 * @param {HTMLElement} control
 */
function labelOf(control) {
  const holder = control.closest("fieldset")?.querySelector("legend") ?? control.closest("label") ?? control;
  const texts = [...holder.childNodes].filter((node) => node instanceof Text);
  return texts
    .map((node) => node.data)
    .join("")
    .split(/[:,]/)[0]
    .trim();
}

/**
 * Opens whatever hides a control, and focuses it.
 * @param {HTMLElement} control
 */
export function reveal(control) {
  for (let fold = control.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
    fold.open = true;
  revealTab(control);
  control.focus();
}

export class Controls {
  /**
   * @param {HTMLElement} section
   * @param {(changes: Record<string, unknown>, group: string | null) => void} commit
   */
  constructor(section, commit) {
    for (const placeholder of section.querySelectorAll("[data-template]")) {
      const template = /** @type {HTMLTemplateElement} */ (required(`#${placeholder.getAttribute("data-template")}`));
      placeholder.replaceWith(template.content.cloneNode(true));
    }
    const boxes = Object.entries(ARROWS).map(([value, arrow]) => {
      const box = element("input", { type: "checkbox", name: "directions", value });
      return element("label", { className: "check" }, box, `${arrow} ${value}`);
    });
    section.querySelector(".compass")?.append(...boxes);
    for (const [name, options] of Object.entries(MENUS)) {
      const menu = section.querySelector(`[name="${name}"]`);
      if (menu instanceof HTMLSelectElement) setOptions(menu, options);
    }
    this.section = section;
    this.bound = /** @type {HTMLInputElement[]} */ ([...section.querySelectorAll("[name]")]);
    for (const control of this.bound) {
      const typed = !["checkbox", "radio", "select-one"].includes(control.type);
      control.oninput = () => commit({ [control.name]: this.#valueOf(control) }, typed ? control.name : null);
    }
    const options = /** @type {HTMLInputElement[]} */ ([...section.querySelectorAll("[name], [data-option]")]);
    /** The label of the control for each of the library's options. The server words its messages with these. */
    this.labels = Object.fromEntries(
      options.flatMap((each) => (each.dataset.option ?? each.name).split(" ").map((name) => [name, labelOf(each)])),
    );
  }

  /** @param {HTMLInputElement} control */
  #valueOf({ name, type, value, checked }) {
    if (name === "directions") return this.bound.filter((box) => box.name === name && box.checked).map((x) => x.value);
    return type === "checkbox" ? checked : value;
  }

  /** @param {Record<string, unknown>} state */
  show(state) {
    for (const control of this.bound) {
      const value = state[control.name];
      if (control.type === "radio") control.checked = value === control.value;
      else if (control.type === "checkbox")
        control.checked = Array.isArray(value) ? value.includes(control.value) : !!value;
      else if (control.value !== value) control.value = String(value);
    }
  }

  /**
   * The text, with each “Name” of a control as a link that leads to it.
   * @param {string} text
   */
  linked(text) {
    return text.split(/(“[^“”]+”)/).map((piece) => {
      if (!piece.startsWith("“")) return piece;
      const all = /** @type {HTMLElement[]} */ ([
        ...this.section.querySelectorAll("input:not(.grid *), select, textarea, button"),
        ...document.querySelectorAll("header button"),
      ]);
      const control = all.find((each) => `“${labelOf(each)}”` === piece);
      if (!control) return piece;
      const link = element("a", { href: location.hash || "#" }, piece);
      link.onclick = (event) => {
        event.preventDefault();
        reveal(control);
      };
      return link;
    });
  }
}
