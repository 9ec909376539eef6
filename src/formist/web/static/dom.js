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
/**
 * The letters as their readers see them, so that कि is one. A space only parts two cells that would join.
 * @param {string} text
 */
export const lettersOf = (text) =>
  Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment).filter((letter) => letter !== " ");
/** @param {string} text */
export const splitWords = (text) =>
  text
    .split(/[\n,;\t]/)
    .map((word) => word.trim())
    .filter(Boolean);
/** @param {Place} place */
export const placeName = ([row, column]) => `row ${row + 1}, column ${column + 1}`;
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
 * @param {HTMLElement} list
 * @param {string[]} texts
 */
export function setItems(list, texts) {
  list.replaceChildren(...texts.map((text) => element("li", {}, capitalised(text))));
}

/**
 * Sets a select's options. Unchanged options are left alone, which keeps the scroll position.
 * @param {HTMLSelectElement} select
 * @param {(string | number)[][]} options pairs of a value and its text
 */
export function setOptions(select, options) {
  if (!changed(select, options)) return;
  const chosen = select.value;
  select.replaceChildren(...options.map(([value, text]) => new Option(String(text), String(value))));
  select.selectedIndex = Math.max(
    0,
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
