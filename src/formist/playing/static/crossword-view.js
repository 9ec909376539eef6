// Draws a crossword and its clues, and describes them to a screen reader.

import { addList, button, drawGrid, element, labels, part, placeOf, speak } from "./page.js";
import { REVEALED, WRONG } from "./solving.js";

/**
 * @import { Cell, Slot, Solving } from "./solving.js"
 * @typedef {{ answer: string, spelling: string, length: number }} BankWord A word that is listed, and has no clue.
 */

/** @type {(keyof HTMLElementTagNameMap)[]} */
const STYLE_TAGS = ["b", "i", "u", "s", "sub", "sup"];
const DARK = 110; // A shade that is less bright than this, out of 255, takes white letters.

/** @param {Cell | null} cell */
function cellBox(cell) {
  const box = element("div", { role: "gridcell", class: cell ? "cell" : "block" });
  if (!cell) return box;
  box.classList.add(...(cell.marks ?? []));
  box.append(element("span", { class: "letter" }), element("span", { class: "number" }, String(cell.number ?? "")));
  if (cell.shade) {
    const [red, green, blue] = (cell.shade.match(/\w\w/g) ?? []).map((pair) => Number.parseInt(pair, 16));
    box.classList.toggle("dark", 0.3 * red + 0.59 * green + 0.11 * blue < DARK);
    box.style.setProperty("--shade", cell.shade);
  }
  return box;
}

/**
 * A clue with its formatting. A slot that has none shows its length.
 * @param {Slot} slot
 */
function clueText(slot) {
  const runs = slot.clue.map(([text, tags]) =>
    STYLE_TAGS.filter((tag) => tags.includes(tag)).reduce(
      (inner, tag) => element(tag, {}, inner),
      /** @type {Node | string} */ (text),
    ),
  );
  return element("span", { dir: "auto" }, ...(runs.length ? runs : [`(${slot.cells.length})`]));
}

/**
 * Scrolls a list, but never the page, to show one of its items.
 * @param {HTMLElement} item
 */
function showInList(item) {
  const list = item.closest("ul");
  if (!list) return;
  const [inner, outer] = [item.getBoundingClientRect(), list.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) list.scrollTop += inner.top - outer.top - outer.height / 3;
}

export class CrosswordView {
  /**
   * @param {Solving} solving
   * @param {{ width: number, bank: BankWord[], freeForm: boolean }} puzzle
   * @param {HTMLInputElement} field
   * @param {(slot: number) => void} choose
   */
  constructor(solving, { width, bank, freeForm }, field, choose) {
    const { slots } = solving;
    this.solving = solving;
    this.width = width;
    this.field = field;
    this.boxes = solving.cells.map(cellBox);
    this.prompt = element("p");
    this.spokenClue = "";
    this.items = slots.map((slot, index) =>
      button(() => choose(index), {}, element("span", { class: "label" }, slot.label), " ", clueText(slot)),
    );
    this.bank = bank.map(({ answer, spelling, length }) => ({
      answer,
      length,
      item: element("span", { dir: "auto" }, spelling),
    }));
    drawGrid(this.boxes, width);
    part("#grid").classList.toggle("free-form", freeForm);
    part("#grid").before(field);
    for (const way of ["across", "down"]) {
      const listed = this.items.filter((_, slot) => slots[slot].way === way && (slots[slot].clue.length || !freeForm));
      addList(labels[way], listed, "clues");
    }
    const words = this.bank.map(({ item }) => item);
    addList(labels.words, words, "words");
  }

  draw() {
    const { solving } = this;
    const { clue, slot, cell } = solving.cursor;
    const isSolved = solving.isSolved;
    const answer = new Set(solving.cellsOf());
    const mentioned = new Set(solving.slots[clue].mentions?.flatMap((other) => solving.cellsOf(other)));
    document.body.classList.toggle("solved", isSolved);
    for (const [index, box] of this.boxes.entries()) {
      if (!box.firstChild) continue;
      const text = isSolved && solving.isRight(index) ? solving.answer(index) : solving.text(index);
      if (box.firstChild.textContent !== text) box.firstChild.textContent = text;
      box.style.setProperty("--letters", String(text.replace(/\p{M}/gu, "").length || 1));
      box.classList.toggle("in-answer", answer.has(index));
      box.classList.toggle("mentioned", mentioned.has(index));
      box.classList.toggle("wrong", solving.progress[index].startsWith(WRONG));
      box.classList.toggle("revealed", solving.progress[index].startsWith(REVEALED));
      box.setAttribute("aria-selected", String(index === cell));
      box.setAttribute("aria-label", this.described(index));
    }
    for (const [index, item] of this.items.entries()) {
      const { cells, start } = solving.slots[index];
      const isCurrent = index === clue || index === slot || start === clue;
      item.setAttribute("aria-current", String(isCurrent));
      item.classList.toggle("crossing", cells.includes(cell));
      item.classList.toggle("done", solving.areFull(solving.cellsOf(index)));
      if (index === clue || (!isCurrent && cells.includes(cell))) showInList(item);
    }
    const written = new Set(solving.slots.map(({ cells }) => cells.map((each) => solving.text(each)).join("")));
    for (const { answer, item } of this.bank) item.classList.toggle("done", written.has(answer));
    this.drawPrompt();
  }

  /** The field lies on the cursor's cell, so that a phone keeps that cell above its keyboard. */
  drawPrompt() {
    const { clue, cell } = this.solving.cursor;
    const slot = this.solving.slots[clue];
    const [number, ...others] = slot.label.split(", ");
    const name = [`${number} ${labels[slot.way]}`, ...others].join(", ");
    this.prompt.replaceChildren(element("span", { class: "label", dir: "auto" }, name), " ", clueText(slot));
    // On a phone, the keyboard hides the word bank.
    const fitting = this.bank.filter(({ length }) => !slot.clue.length && length === slot.cells.length);
    for (const { item } of fitting) this.prompt.append(" · ", item.cloneNode(true));
    this.field.style.setProperty("--row", String(Math.floor(cell / this.width)));
    this.field.style.setProperty("--column", String(cell % this.width));
    const where = `${this.solving.position + 1}/${this.solving.path().length}, ${this.described(cell)}`;
    const whole = `${this.prompt.textContent}. ${where}`;
    this.field.setAttribute("aria-label", whole);
    if (document.activeElement === this.field) speak(name === this.spokenClue ? where : whole);
    this.spokenClue = name;
  }

  /** @param {number} cell */
  described(cell) {
    const { classList } = this.boxes[cell];
    const facts = [
      placeOf(cell, this.width),
      this.solving.text(cell) || labels.empty,
      classList.contains("wrong") && labels.wrong,
      (classList.contains("revealed") || classList.contains("given")) && labels.shown,
      classList.contains("circled") && labels.circled,
      this.solving.cells[cell]?.shade && labels.shaded,
    ];
    return facts.filter(Boolean).join(", ");
  }
}
