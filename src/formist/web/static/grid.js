// A grid that is one tab stop. Cells are inputs, so that a tablet offers its keyboard.

import { element, placeName, range } from "./dom.js";

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class GridView {
  cursor = [0, 0];
  #inputs = [];

  /** `on` may hear: move(), letter(letter), erase(backwards), again(), and key(name, shift). */
  constructor(root, on) {
    Object.assign(this, { root, on });
    root.className = "grid";
    root.role = "grid";
    root.onkeydown = (event) => this.#press(event);
    root.oninput = (event) => this.#type(event);
  }

  /** `describe(place)` gives a cell's text, its number and its marks. */
  draw(height, width, describe) {
    this.root.hidden = !height;
    if (height !== this.#inputs.length || width !== this.#inputs[0]?.length) this.#build(height, width);
    this.#inputs.forEach((inputs, row) => inputs.forEach((input, column) => {
      const place = [row, column], here = String(place) === String(this.cursor);
      const { text, number = "", marks } = describe(place);
      const names = Object.keys(marks).filter((name) => marks[name]);
      const look = [text, number, names, here].join("|");
      if (input.look === look) return;
      Object.assign(input, { look, text, value: text, tabIndex: here ? 0 : -1 });
      input.ariaLabel = [placeName(place), ...names].join(", ");
      input.parentNode.dataset.number = number;
      input.parentNode.className = ["cell", ...names, here && this.on.letter ? "cursor" : ""].join(" ");
    }));
  }

  moveTo([row, column], focus = true) {
    const input = this.#inputs[row]?.[column];
    if (!input) return;
    this.cursor = [row, column];
    if (focus) input.focus();
    this.on.move();
  }

  step([down, right]) {
    this.moveTo([this.cursor[0] + down, this.cursor[1] + right]);
  }

  #build(height, width) {
    this.#inputs = range(height).map((row) => range(width).map((column) => this.#input([row, column])));
    const cell = (input) => element("div", { role: "gridcell" }, input);
    this.root.replaceChildren(...this.#inputs.map((row) => element("div", { role: "row" }, ...row.map(cell))));
    this.root.style.setProperty("--rows", height);
    this.root.style.setProperty("--columns", width);
    if (this.cursor[0] >= height || this.cursor[1] >= width) this.cursor = [0, 0];
  }

  #input(place) {
    const input = element("input", { readOnly: !this.on.letter, autocomplete: "off", spellcheck: false });
    const here = () => String(place) === String(this.cursor);
    input.onpointerdown = () => {
      if (document.activeElement === input) this.on.again?.();
    };
    input.onfocus = () => here() || this.moveTo(place);
    return input;
  }

  #press(event) {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in STEPS) this.step(STEPS[key]);
    else if (key === "Backspace" || key === "Delete") this.on.erase?.(key === "Backspace");
    else if (!this.on.key?.(key, event.shiftKey)) return;
    event.preventDefault();
  }

  #type({ target, data, isComposing }) {
    const typed = (data ?? "").normalize("NFC").toUpperCase();
    if (isComposing && !/\p{L}/u.test(typed)) return; // an accent that awaits its letter
    target.value = target.text;
    for (const character of typed) {
      if (/[\p{L}\p{M}]/u.test(character)) this.on.letter(character);
      else this.on.key?.(character, false);
    }
  }
}
