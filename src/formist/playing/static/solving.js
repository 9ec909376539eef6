// A crossword as it is being solved: its letters, and where the solver is. Nothing here draws.

/**
 * @typedef {object} Cell
 * @property {string} answer
 * @property {string} [short] The one letter that is also right for a rebus.
 * @property {number} [number]
 * @property {string} [shade]
 * @property {string[]} [marks] Any of given, circled, bar-after and bar-below.
 *
 * @typedef {object} Slot Cells and slots are named by their places in the puzzle's lists.
 * @property {"across" | "down"} way
 * @property {string} label
 * @property {number[]} cells
 * @property {[string, string[]][]} clue Runs of text, each with the tags that style it.
 * @property {number[]} [rest] The slots in which its answer goes on.
 * @property {number} [start] The slot that has its clue, if it only continues an answer.
 * @property {number[]} [mentions] The slots that its clue refers to.
 *
 * @typedef {{ clue: number, slot: number, cell: number }} Cursor The clue is that of a slot.
 */

// In kept progress, each cell's letters follow one of these signs.
export const TYPED = " ";
export const WRONG = "!";
export const REVEALED = "=";

export class Solving {
  /**
   * @param {(Cell | null)[]} cells
   * @param {Slot[]} slots
   * @param {string[]} bank The answers that are listed for the solver to place.
   * @param {string[]} progress
   */
  constructor(cells, slots, bank, progress) {
    this.cells = cells;
    this.slots = slots;
    this.progress = progress;
    this.open = [...cells.keys()].filter((cell) => cells[cell] && !cells[cell].marks?.includes("given"));
    this.clues = [...slots.keys()].filter((slot) => slots[slot].start === undefined);
    this.cursor = this.startOf(this.clues[0]);
    this.banked = slots.filter((slot) => bank.includes(slot.cells.map((cell) => this.answer(cell)).join("")));
  }

  /** @param {number} cell */
  answer(cell) {
    return this.cells[cell]?.answer ?? "";
  }

  /** @param {number} cell */
  text(cell) {
    return this.cells[cell]?.marks?.includes("given") ? this.answer(cell) : this.progress[cell].slice(1);
  }

  /** @param {number} cell */
  isRight(cell) {
    return [this.answer(cell), this.cells[cell]?.short].includes(this.text(cell));
  }

  /** The words of a bank may fit the grid in more than one way, and each of those is a solution. */
  get isSolved() {
    const isFixed = (/** @type {Slot} */ slot) => !this.banked.includes(slot);
    /** @param {(cell: number) => string} read */
    const placed = (read) => String(this.banked.map(({ cells }) => cells.map(read).join("")).sort());
    return (
      this.slots.filter(isFixed).every(({ cells }) => cells.every((cell) => this.isRight(cell))) &&
      placed((cell) => this.text(cell)) === placed((cell) => this.answer(cell))
    );
  }

  /** @param {number[]} cells */
  areFull(cells) {
    return cells.every((cell) => this.text(cell));
  }

  /**
   * A letter that was given or revealed stays.
   * @param {number} cell
   * @param {string} text
   */
  write(cell, text) {
    if (!this.progress[cell].startsWith(REVEALED)) this.progress[cell] = text && TYPED + text;
  }

  /**
   * Marks the wrong letters, and counts them.
   * @param {number[]} cells
   */
  check(cells) {
    const wrong = this.isSolved ? [] : cells.filter((cell) => this.text(cell) && !this.isRight(cell));
    for (const cell of wrong) this.progress[cell] = WRONG + this.text(cell);
    return wrong.length;
  }

  /** @param {number[]} cells */
  reveal(cells) {
    for (const cell of cells) if (!this.isRight(cell)) this.progress[cell] = REVEALED + this.answer(cell);
  }

  /**
   * Each position in a clue's answer, through all its slots.
   * @param {number} clue
   * @returns {Cursor[]}
   */
  path(clue = this.cursor.clue) {
    const linked = [clue, ...(this.slots[clue].rest ?? [])];
    return linked.flatMap((slot) => this.slots[slot].cells.map((cell) => ({ clue, slot, cell })));
  }

  cellsOf(clue = this.cursor.clue) {
    return this.path(clue).map(({ cell }) => cell);
  }

  get position() {
    return this.path().findIndex(({ slot, cell }) => slot === this.cursor.slot && cell === this.cursor.cell);
  }

  get way() {
    return this.slots[this.cursor.slot].way;
  }

  /**
   * @param {number} slot
   * @returns {Cursor}
   */
  startOf(slot) {
    return { clue: this.slots[slot].start ?? slot, slot, cell: this.slots[slot].cells[0] };
  }

  /**
   * The cursor for a cell, which runs the wanted way if a slot does.
   * @param {number} cell
   */
  at(cell, way = this.way) {
    const through = [...this.slots.keys()].filter((slot) => this.slots[slot].cells.includes(cell));
    const slot = through.find((each) => this.slots[each].way === way) ?? through[0];
    return slot === undefined ? this.cursor : { ...this.startOf(slot), cell };
  }

  turned() {
    return this.at(this.cursor.cell, this.way === "across" ? "down" : "across");
  }

  /**
   * The start of the next clue, or of the previous one for -1.
   * @param {number} step
   */
  nextClue(step) {
    return this.startOf(this.clues.at((this.clues.indexOf(this.cursor.clue) + step) % this.clues.length) ?? 0);
  }

  /** Where typing goes on: in the same answer, or else at the start of the next that has a gap. */
  onward() {
    const following = this.path()[this.position + 1];
    if (following) return following;
    const after = this.clues.indexOf(this.cursor.clue) + 1;
    const others = [...this.clues.slice(after), ...this.clues.slice(0, after)];
    const unfinished = others.find((clue) => !this.areFull(this.cellsOf(clue)));
    return unfinished === undefined ? this.cursor : this.startOf(unfinished);
  }

  /** Empties this cell, or else the one before it. */
  erase() {
    const { cell } = this.cursor;
    const isErasable = this.text(cell) && this.open.includes(cell) && !this.progress[cell].startsWith(REVEALED);
    if (!isErasable) this.cursor = this.path()[this.position - 1] ?? this.cursor;
    this.write(this.cursor.cell, "");
  }
}
