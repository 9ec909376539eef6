// Draws a grid of cells, which Tab treats as one control. Cells are inputs, so that a tablet shows its keyboard.

import { changed, element, placeName, range } from "./dom.js";

/** @import { Place } from "./dom.js" */

/**
 * @typedef {object} Handlers
 * @property {() => void} move The cursor moved.
 * @property {(letter: string) => void} [letter] A letter was typed. Without this, the grid is read-only.
 * @property {(backwards: boolean) => void} [erase] Backspace or Delete was pressed.
 * @property {() => void} [again] The cursor's cell was clicked again.
 * @property {(name: string, shift: boolean) => boolean} [key] Another key was pressed. Returns true if it was used.
 */

/** @type {Record<string, number[]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class GridView {
  cursor = [0, 0];
  /** @type {HTMLInputElement[][]} */
  #inputs = [];

  /**
   * `on` may hear: move(), letter(letter), erase(backwards), again(), and key(name, shift).
   * @param {HTMLElement} root
   * @param {Handlers} on
   */
  constructor(root, on) {
    this.root = root;
    this.on = on;
    root.className = "grid";
    root.role = "grid";
    root.onkeydown = (event) => this.#press(event);
    root.oninput = (event) => this.#type(/** @type {InputEvent} */ (event));
  }

  /**
   * Draws the grid, or hides it if the height is 0. A cell's marks become its CSS classes and part of its label.
   * @param {number} height
   * @param {number} width
   * @param {(place: Place) => {text: string, number?: number, marks: Record<string, boolean>}} describe
   */
  draw(height, width, describe = () => ({ text: "", marks: {} })) {
    this.root.hidden = !height;
    if (height !== this.#inputs.length || width !== this.#inputs[0]?.length) this.#build(height, width);
    this.#inputs.flat().forEach((input, index) => {
      const place = [Math.floor(index / width), index % width],
        here = String(place) === String(this.cursor);
      const { text, number = "", marks } = describe(place);
      const names = Object.keys(marks).filter((name) => marks[name]);
      if (!changed(input, [text, number, names, here])) return;
      input.value = input.dataset.text = text;
      input.tabIndex = here ? 0 : -1;
      input.ariaLabel = [placeName(place), ...names].join(", ");
      const cell = /** @type {HTMLElement} */ (input.parentElement);
      cell.dataset.number = String(number);
      cell.className = ["cell", ...names, here && this.on.letter ? "cursor" : ""].join(" ");
    });
  }

  /** @param {Place} place */
  moveTo([row, column], focus = true) {
    const input = this.#inputs[row]?.[column];
    if (!input) return;
    this.cursor = [row, column];
    if (focus) input.focus();
    this.on.move();
  }

  /** @param {number[]} step */
  step([down, right]) {
    this.moveTo([this.cursor[0] + down, this.cursor[1] + right]);
  }

  /**
   * @param {number} height
   * @param {number} width
   */
  #build(height, width) {
    this.#inputs = range(height).map((row) => range(width).map((column) => this.#input([row, column])));
    /** @param {HTMLInputElement} input */
    const cell = (input) => element("div", { role: "gridcell" }, input);
    this.root.replaceChildren(...this.#inputs.map((row) => element("div", { role: "row" }, ...row.map(cell))));
    this.root.style.setProperty("--rows", String(height));
    this.root.style.setProperty("--columns", String(width));
    if (this.cursor[0] >= height || this.cursor[1] >= width) this.cursor = [0, 0];
  }

  /** @param {Place} place */
  #input(place) {
    const input = element("input", { readOnly: !this.on.letter, autocomplete: "off", spellcheck: false });
    const here = () => String(place) === String(this.cursor);
    input.onpointerdown = () => {
      if (document.activeElement === input) this.on.again?.();
    };
    input.onfocus = () => here() || this.moveTo(place);
    return input;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in STEPS) this.step(STEPS[key]);
    else if (key === "Backspace" || key === "Delete") this.on.erase?.(key === "Backspace");
    else if (!this.on.key?.(key, event.shiftKey)) return;
    event.preventDefault();
  }

  /** @param {InputEvent} event */
  #type({ target, data, isComposing }) {
    const typed = (data ?? "").normalize("NFC").toUpperCase();
    if (isComposing && !/\p{L}/u.test(typed)) return; // an accent was typed, and its letter is still to come
    const input = /** @type {HTMLInputElement} */ (target);
    input.value = input.dataset.text ?? "";
    for (const { segment } of new Intl.Segmenter().segment(typed)) {
      if (/^[\p{L}\p{M}]/u.test(segment)) this.on.letter?.(segment);
      else this.on.key?.(segment, false);
    }
  }
}
