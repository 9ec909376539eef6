// Helpers for elements, files and wording. Text is always inserted as text, never as HTML.

/** @typedef {number[]} Place A cell's row and column, counted from 0. As a key it is "row,column". */

/**
 * What each element last showed, for `changed`.
 * @type {WeakMap<Element, string>}
 */
const shown = new WeakMap();

/**
 * Notes what an element is about to show, and tells whether that differs from last time.
 * @param {Element} target
 * @param {unknown} content
 */
export function changed(target, content) {
  const before = shown.get(target);
  shown.set(target, JSON.stringify(content));
  return shown.get(target) !== before;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Finds an element that index.html must have.
 * @param {string} selector
 */
export function required(selector) {
  const found = document.querySelector(selector);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return /** @type {HTMLElement} */ (found);
}

/** @param {number} length */
export const range = (length) => Array.from({ length }, (_, index) => index);
/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const SEGMENTER = new Intl.Segmenter();
/** @param {string} text */
export const segmentsOf = (text) =>
  Array.from(SEGMENTER.segment(text), ({ segment }) => segment)
    .join("\0")
    .replace(/(c\u034f)\0(?=h)/gi, "$1") // Czech CH is one letter, with a joiner inside.
    .split("\0")
    .filter(Boolean);
/**
 * The letters as their readers see them, so that कि is one. A space only parts two cells that would join.
 * @param {string} text
 */
export const lettersOf = (text) => segmentsOf(text).filter((letter) => letter !== " ");
/**
 * A row as the server reads it, with spaces if two cells would otherwise join into one letter.
 * @param {string[]} cells
 */
export const rowOf = (cells) => cells.join(lettersOf(cells.join("")).length === cells.length ? "" : " ");
/**
 * For each language, the pairs of capitals that share a cell, and the letter that each makes. The server gives them.
 * @type {Record<string, Record<string, string>>}
 */
export const digraphs = {};
/**
 * A word as a grid spells it.
 * @param {string} text
 * @param {string} [language]
 */
export function normalised(text, language = "") {
  let capitals = text.normalize("NFC").toLocaleUpperCase(language || "en");
  for (const [pair, letter] of Object.entries(digraphs[language] ?? {})) capitals = capitals.replaceAll(pair, letter);
  return capitals.replace(/[\s\p{P}]/gu, "");
}
/** @param {string} text */
export const isWord = (text) => /^\p{L}[\p{L}\p{M}]*$/u.test(text);
/** @param {string} text */
export const linesOf = (text) => text.split("\n").filter((line) => line.trim());
/** @param {string} text */
export const splitWords = (text) =>
  text
    .split(/[\n,;\t]/)
    .map((word) => word.trim())
    .filter(Boolean);
/** @param {Place} place */
export const placeName = ([row, column]) => `row ${row + 1}, column ${column + 1}`;
/** @param {string} key */
export const placeOf = (key) => key.split(",").map(Number);
export const newSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];
/** @param {Place[]} cells */
export const keysOf = (cells) => new Set(cells.map(String));

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun, plural = `${noun}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

/**
 * The first few names, and how many more there are.
 * @param {string[]} names
 */
export const listed = (names, most = 8) =>
  names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");

/**
 * @template {object} Source
 * @template {keyof Source} Key
 * @param {Source} source
 * @param {readonly Key[]} keys
 */
export const picked = (source, keys) =>
  /** @type {Pick<Source, Key>} */ (Object.fromEntries(keys.map((key) => [key, source[key]])));

/**
 * Disables or enables buttons. The keyboard's focus would be lost on a disabled one, so `rescue` moves it.
 * @param {HTMLButtonElement[]} buttons
 * @param {boolean} disabled
 * @param {() => void} rescue
 */
export function setDisabled(buttons, disabled, rescue) {
  const losing = disabled && buttons.some((button) => button === document.activeElement);
  for (const button of buttons) button.disabled = disabled;
  if (losing) rescue();
}

/**
 * Calls `use` when an option is double-clicked, or Enter is pressed on it.
 * @param {HTMLSelectElement} select
 * @param {() => void} use
 */
export function onPick(select, use) {
  select.ondblclick = use;
  select.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    use();
  };
}

/**
 * @param {HTMLElement} list
 * @param {string[]} texts
 */
export function setItems(list, texts) {
  if (!changed(list, texts)) return;
  list.replaceChildren(...texts.map((text) => element("li", {}, capitalised(text))));
}

/**
 * Sets a select's options. Unchanged options are left alone, which keeps the scroll position.
 * @param {HTMLSelectElement} select
 * @param {(string | number)[][]} options pairs of a value and its text
 * @param {number} fallback the option to choose if the chosen one is gone, or -1 for none
 */
export function setOptions(select, options, fallback = 0) {
  if (!changed(select, options)) return;
  const chosen = select.value;
  select.replaceChildren(...options.map(([value, text]) => new Option(String(text), String(value))));
  select.selectedIndex = Math.max(
    fallback,
    options.findIndex(([value]) => String(value) === chosen),
  );
}

/**
 * @param {HTMLElement} form
 * @param {() => void} action
 */
export function onSubmit(form, action) {
  form.onsubmit = (event) => {
    event.preventDefault();
    action();
  };
}

/**
 * @param {string} accept
 * @param {(file: File) => void} use
 */
export function chooseFile(accept, use) {
  const input = element("input", { type: "file", accept });
  input.onchange = () => input.files?.[0] && use(input.files[0]);
  input.click();
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function saveFile(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
