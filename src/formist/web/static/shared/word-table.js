// A small table of how some words were read. One click corrects its title, its header or a column's role.

import { capitalised, changed, counted, element } from "./dom.js";

/**
 * What the user has corrected. These are fields of a request, and the reader decides whatever is absent.
 * @typedef {{columns?: string[], header?: boolean, reading?: string, lines?: Record<string, "title" | "words">}} Layout
 * @typedef {{line: number, text: string, cells: string[], skipped: string | null}} Row
 * @typedef {{columns: string[], title: string, spaced: boolean, named: boolean, separator: string, rows: Row[],
 *   more: boolean, words: number | null, fault: string | null, notes?: string[]}} Table
 * @typedef {"clue" | "score"} Role What an editor can use beside each word.
 */

export const LABEL = "Read as";
const MOST_COLUMNS = 8; // A wider row is a run of words.
const QUOTED_LENGTH = 28;
/** @type {Record<string, string>} */
const SKIPPED_AS = { title: "a title", heading: "a heading", total: "a total", line: "no word", header: "a header" };

/**
 * The roles once one column has been given a new one. There is always a word, with at most one clue and one score.
 * @param {string[]} before
 * @param {number} at
 * @param {string} role
 */
function withRole(before, at, role) {
  const roles = before.with(at, role),
    others = [...roles.keys()].filter((index) => index !== at);
  if (!roles.includes("word")) {
    const heir = others.find((x) => roles[x] === role) ?? others.find((x) => roles[x] === "clue") ?? others[0];
    roles[heir] = "word";
  }
  for (const index of others) {
    const count = (/** @type {string} */ name) => roles.filter((each) => each === name).length;
    if (roles[index] !== "skip" && count(roles[index]) > count("word")) roles[index] = "skip";
  }
  return roles;
}

/** @param {string} text */
function quoted(text) {
  const letters = [...text.replaceAll("\t", " ")];
  return element("q", { dir: "auto" }, letters.slice(0, QUOTED_LENGTH).join(""), letters[QUOTED_LENGTH] ? "…" : "");
}

export class WordTable {
  /** @type {Layout} */
  #layout = {};
  #legend = element("legend", {}, LABEL, element("span"));
  #body = element("div", { className: "stack" });
  element = element("fieldset", { className: "word-table", hidden: true }, this.#legend, this.#body);

  /**
   * @param {Role[]} roles
   * @param {(layout: Layout) => void} correct
   */
  constructor(roles, correct) {
    this.roles = roles;
    this.correct = correct;
  }

  /**
   * @param {Partial<Table> | null} table a file that cannot be read has only a fault
   * @param {Layout} layout
   * @param {string} name what messages call the list
   */
  show(table, layout, name = "the words") {
    this.element.hidden = !table;
    this.#layout = layout;
    if (!table || !changed(this.element, [table, layout])) return;
    const { rows = [], columns = [], spaced = false, words, fault, notes = [] } = table;
    const focused = this.#body.querySelector(":focus")?.getAttribute("data-key");
    const read = rows.filter(({ skipped }) => !skipped);
    const isRun =
      spaced ||
      columns.length > MOST_COLUMNS ||
      (!layout.columns && read.length < 2 && columns.length > 3 && columns.every((role) => role === "word"));
    const hasSpaces = columns.length < 2 && read.some(({ cells }) => cells.some((cell) => cell.includes(" ")));
    const atSpace = table.separator === "prose";
    const told = (/** @type {string} */ text) => element("li", {}, capitalised(bare(text, name)));
    this.#legend.lastElementChild?.replaceChildren(typeof words === "number" ? ` ${counted(words, "word")}` : "");
    this.#body.replaceChildren(
      ...(rows.length ? [this.#cells(rows, isRun ? [] : columns, Boolean(table.more))] : []),
      ...(spaced || hasSpaces || atSpace ? [this.#spaces(spaced ? "spaces" : atSpace ? "clue" : "phrases")] : []),
      ...this.#lines(rows, isRun ? 0 : columns.length, Boolean(table.named)),
      element("ul", { className: "problems" }, ...(fault ? [told(fault)] : [])),
      element("ul", { className: "doubts" }, ...notes.map(told)),
      ...(Object.keys(layout).length ? [this.#undoing()] : []),
    );
    if (focused) (this.#control(focused) ?? this.#body.querySelector("button, input"))?.focus();
  }

  /** @param {string} key */
  #control(key) {
    return /** @type {HTMLButtonElement | null} */ (this.#body.querySelector(`[data-key="${key}"]`));
  }

  /**
   * @param {Row[]} rows
   * @param {string[]} columns none if the rows are runs of words
   * @param {boolean} more
   */
  #cells(rows, columns, more) {
    const colSpan = Math.max(1, columns.length);
    const drawn = rows.map(({ cells, skipped }) => {
      const row = element("tr", { className: skipped ?? "" });
      if (skipped && skipped !== "header") row.append(element("td", { colSpan, dir: "auto" }, cells[0]));
      else if (columns.length < 2)
        row.append(element("td", { dir: "auto" }, ...cells.map((cell) => element("span", {}, cell))));
      else row.append(...columns.map((role, at) => element("td", { className: role, dir: "auto" }, cells[at] ?? "")));
      return row;
    });
    if (more) drawn.push(element("tr", {}, element("td", { colSpan }, "…")));
    const heads = columns.length > 1 ? columns.map((_, at) => element("th", {}, this.#roles(columns, at))) : [];
    const head = heads.length ? [element("thead", {}, element("tr", {}, ...heads))] : [];
    const table = element("table", {}, ...head, element("tbody", {}, ...drawn));
    return element("div", { className: "cells", tabIndex: 0, role: "group", ariaLabel: "The first rows" }, table);
  }

  /**
   * @param {string[]} columns
   * @param {number} at
   */
  #roles(columns, at) {
    const offered = ["word", "clue", "score", "skip"].filter((role) =>
      ["word", "skip", columns[at], ...this.roles].includes(role),
    );
    const { reading: _, ...others } = this.#layout;
    return choices(
      `Column ${at + 1}`,
      offered.map((role) => [role, capitalised(role)]),
      columns[at],
      (role) => this.correct({ ...others, columns: withRole(columns, at, role) }),
    );
  }

  /**
   * Where a list has no other separator, a space can mean three things.
   * @param {string} meaning
   */
  #spaces(meaning) {
    const { reading: _, columns: __, ...others } = this.#layout;
    const offered = [
      ["phrases", "Joins a phrase"],
      ["spaces", "Parts words"],
      ...(meaning === "clue" || this.roles.includes("clue") ? [["clue", "Starts a clue"]] : []),
    ];
    /** @type {Record<string, Layout>} */
    const layouts = {
      phrases: meaning === "clue" ? { columns: ["word"] } : { reading: "phrases" },
      spaces: { reading: "spaces" },
      clue: { columns: ["word", "clue"] },
    };
    const group = choices("A space", offered, meaning, (chosen) => this.correct({ ...others, ...layouts[chosen] }));
    group.prepend(element("span", {}, "A space"));
    return group;
  }

  /**
   * A box to tick for each line that is skipped, and for the first that could be.
   * @param {Row[]} rows
   * @param {number} width
   * @param {boolean} named whether the first line is the name of a column
   */
  #lines(rows, width, named) {
    const layout = this.#layout,
      said = layout.lines ?? {};
    const header = rows.find(({ skipped }) => skipped === "header");
    const first = header ?? (width > 1 ? rows.find((row) => !row.skipped && row.cells.length > 1) : named && rows[0]);
    const others = rows.filter(
      (row, at) =>
        row !== header &&
        row.line !== rows[at - 1]?.line &&
        (row.skipped || Object.hasOwn(said, row.text) || (at === 0 && rows.at(-1)?.line !== row.line)),
    );
    const boxes = others.map(({ line, text, skipped }) =>
      tick(`line ${line}`, text, SKIPPED_AS[skipped ?? "title"], Boolean(skipped), (ticked) =>
        this.correct({ ...layout, lines: { ...said, [text]: ticked ? "title" : "words" } }),
      ),
    );
    if (!first) return boxes;
    const setHeader = (/** @type {boolean} */ ticked) => this.correct({ ...layout, header: ticked });
    const above = others.filter(({ line }) => line <= first.line).length;
    return boxes.toSpliced(above, 0, tick("header", first.text, "the header", Boolean(header), setHeader));
  }

  #undoing() {
    const button = element("button", { type: "button", onclick: () => this.correct({}) }, "Forget my corrections");
    button.dataset.key = "forget";
    return element("div", { className: "row" }, button);
  }
}

/**
 * A note without the name of the list, or the advice to look at this table.
 * @param {string} text
 * @param {string} name
 */
function bare(text, name) {
  const start = [", ", ": "].some((mark) => text.startsWith(name + mark)) ? name.length + 2 : 0;
  return text.slice(start).replace(`; if that is wrong, correct it under “${LABEL}”`, "");
}

/**
 * Buttons of which one is pressed.
 * @param {string} name
 * @param {string[][]} options pairs of a value and its text
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
function choices(name, options, chosen, choose) {
  const buttons = options.map(([value, text]) => {
    const button = element("button", { type: "button", ariaPressed: String(value === chosen) }, text);
    button.dataset.key = `${name} ${value}`;
    button.onclick = () => choose(value);
    return button;
  });
  return element("div", { className: "choices", role: "group", ariaLabel: name }, ...buttons);
}

/**
 * @param {string} key
 * @param {string} text
 * @param {string} kind
 * @param {boolean} checked
 * @param {(ticked: boolean) => void} set
 */
function tick(key, text, kind, checked, set) {
  const box = element("input", { type: "checkbox", checked });
  box.dataset.key = key;
  box.onchange = () => set(box.checked);
  return element("label", { className: "check" }, box, element("span", {}, quoted(text), ` is ${kind}`));
}
