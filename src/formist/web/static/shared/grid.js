// Draws a grid of cells, which Tab treats as one control. Cells are inputs, so that a tablet shows its keyboard.

import { changed, element, lettersOf, normalised, placeName, range, segmentsOf } from "./dom.js";

/** @import { Place } from "./dom.js" */

/**
 * @typedef {object} Handlers
 * @property {(extending: boolean) => void} move The cursor moved, perhaps with Shift or a button held.
 * @property {(letter: string) => void} [letter] A letter was typed. Without this, the grid is read-only.
 * @property {(text: string) => void} [refuse] Something typed was not used, and this text says why.
 * @property {(text: string) => void} [paste] Text was pasted.
 * @property {(backwards: boolean) => void} [erase] Backspace or Delete was pressed.
 * @property {() => void} [again] The cursor's cell was clicked again.
 * @property {(name: string, shift: boolean) => boolean} [key] Another key was pressed. Returns true if it was used.
 * @property {() => string} [language] The language whose capitals are meant.
 */

/** @type {Record<string, number[]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** No editor makes a larger grid, and drawing one from a damaged file would hang the page. */
const MOST_SIDE = 200;

export class GridView {
  cursor = [0, 0];
  /** @type {HTMLInputElement[][]} */
  #inputs = [];
  /** @type {EventTarget | null} The cell in which an input method is at work. */
  #composing = null;
  /** @type {{place: Place, letter: string} | null} The letter just typed, which the next key may add to. */
  #typed = null;
  #dragging = false;

  /**
   * @param {HTMLElement} root
   * @param {Handlers} on
   */
  constructor(root, on) {
    this.root = root;
    this.on = on;
    root.className = "grid";
    root.role = "grid";
    root.onkeydown = (event) => this.#press(event);
    root.oninput = (event) => this.#take(/** @type {InputEvent} */ (event));
    root.onpaste = (event) => {
      event.preventDefault();
      on.paste?.(event.clipboardData?.getData("text") ?? "");
    };
    root.addEventListener("compositionstart", ({ target }) => {
      this.#composing = target;
    });
    root.addEventListener("compositionend", ({ target, data }) => {
      this.#composing = null;
      this.#type(target, data);
    });
    addEventListener("mouseup", () => {
      this.#dragging = false;
    });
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
        here = this.#isCursor(place);
      const { text, number = "", marks } = describe(place);
      const names = Object.keys(marks).filter((name) => marks[name]);
      if (!changed(input, [text, number, names, here])) return;
      input.dataset.text = text;
      if (input !== this.#composing) input.value = text;
      input.tabIndex = here ? 0 : -1;
      input.ariaLabel = [placeName(place), ...names].join(", ");
      const cell = /** @type {HTMLElement} */ (input.parentElement);
      cell.dataset.number = String(number);
      cell.className = ["cell", ...names, here && this.on.letter ? "cursor" : ""].join(" ");
    });
  }

  /** @param {Place} place */
  moveTo([row, column], focus = true, extending = false) {
    const input = this.#inputs[row]?.[column];
    if (!input) return;
    this.cursor = [row, column];
    this.#typed = null;
    if (focus) input.focus();
    this.on.move(extending);
  }

  /** @param {number[]} step */
  step([down, right], extending = false) {
    this.moveTo([this.cursor[0] + down, this.cursor[1] + right], true, extending);
  }

  focus() {
    this.#inputs[this.cursor[0]]?.[this.cursor[1]]?.focus();
  }

  /** @param {Place} place */
  #isCursor([row, column]) {
    return row === this.cursor[0] && column === this.cursor[1];
  }

  /**
   * @param {number} height
   * @param {number} width
   */
  #build(height, width) {
    if (Math.max(height, width) > MOST_SIDE) throw new RangeError("The grid is too large to draw.");
    const focused = this.root.contains(document.activeElement);
    this.#inputs = range(height).map((row) => range(width).map((column) => this.#input([row, column])));
    /** @param {HTMLInputElement} input */
    const cell = (input) => element("div", { role: "gridcell" }, input);
    this.root.replaceChildren(...this.#inputs.map((row) => element("div", { role: "row" }, ...row.map(cell))));
    this.root.style.setProperty("--rows", String(height));
    this.root.style.setProperty("--columns", String(width));
    if (this.cursor[0] >= height || this.cursor[1] >= width) this.cursor = [0, 0];
    if (focused) this.focus();
  }

  /** @param {Place} place */
  #input(place) {
    const input = element("input", { readOnly: !this.on.letter, autocomplete: "off", spellcheck: false });
    input.onmousedown = (event) => {
      // People double-click a letter to type over it, which must not change the direction of typing.
      if (event.button || event.detail > 1) return;
      event.preventDefault();
      const again = document.activeElement === input && !event.shiftKey;
      this.#dragging = true;
      this.moveTo(place, true, event.shiftKey);
      if (again) this.on.again?.();
    };
    input.onmouseenter = () => this.#dragging && !this.#isCursor(place) && this.moveTo(place, true, true);
    input.onfocus = () => this.#isCursor(place) || this.moveTo(place);
    return input;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (key in STEPS) this.step(STEPS[key], event.shiftKey);
    else if (key === "Backspace" || key === "Delete") this.on.erase?.(key === "Backspace");
    else if (!this.on.key?.(key, event.shiftKey)) return;
    this.#typed = null;
    event.preventDefault();
  }

  /**
   * An input method's text is taken when it is final, and browsers report that text in several input events too.
   * @param {InputEvent} event
   */
  #take({ target, data, isComposing, inputType = "" }) {
    if (!isComposing && !this.#composing) this.#type(target, inputType.includes("Composition") ? "" : data);
  }

  /**
   * @param {EventTarget | null} target
   * @param {string | null} text
   */
  #type(target, text) {
    const input = /** @type {HTMLInputElement} */ (target);
    input.value = input.dataset.text ?? "";
    for (const segment of segmentsOf(text ?? "")) {
      if (/^[\p{L}\p{M}]/u.test(segment)) this.#typeLetter(segment);
      else if (!this.on.key?.(segment, false) && /^[\p{N}\p{S}]/u.test(segment))
        this.on.refuse?.(`'${segment}' is not a letter, and was not typed.`);
    }
  }

  /**
   * A vowel sign, an accent or the J of a Dutch IJ has a key of its own, and joins the letter before it.
   * @param {string} typed
   */
  #typeLetter(typed) {
    const before = this.#typed,
      joins = before && lettersOf(normalised(before.letter + typed, this.on.language?.())).length === 1;
    if (joins) this.moveTo(before.place);
    else if (/^\p{M}/u.test(typed)) return;
    for (const letter of lettersOf(normalised((joins ? before.letter : "") + typed, this.on.language?.()))) {
      const place = this.cursor,
        last = this.#typed;
      // The cursor stays in the last cell, where one letter too many would silently replace another.
      if (last && this.#isCursor(last.place) && this.#inputs[place[0]][place[1]].value === last.letter)
        return this.on.refuse?.(`There is no room for ${letter}. To change the last letter, press Backspace first.`);
      this.on.letter?.(letter);
      this.#typed = { place, letter };
    }
  }
}

/**
 * The letters of a pasted word, if they fit so many cells.
 * @param {string} text
 * @param {number} room
 * @param {string} [language]
 */
export function pastedLetters(text, room, language) {
  const letters = lettersOf(normalised(text, language)),
    shown = `'${text.trim().slice(0, 40)}'`;
  if (!letters.length || !letters.every((letter) => /^\p{L}/u.test(letter)))
    throw new Error(`${shown} was not pasted: it is not a word.`);
  if (letters.length > room)
    throw new Error(`${shown} was not pasted: it has ${letters.length} letters, and there is room for ${room}.`);
  return letters;
}
