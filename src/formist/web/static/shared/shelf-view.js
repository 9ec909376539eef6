// The dialog that lists one editor's work.

import { element, required, saveFile } from "./dom.js";
import { read, shelved } from "./shelf.js";

/** @typedef {Pick<import("./store.js").Store<Record<string, unknown>>, "editor" | "key" | "open" | "delete">} Keeper */

const dialog = /** @type {HTMLDialogElement} */ (required("#shelved"));
const DATES = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "medium" });

/**
 * @param {Keeper} store
 * @param {string} title
 */
export function showShelf(store, title) {
  required("#shelf-heading").textContent = `${title}: the shelf`;
  drawShelf(store);
  dialog.showModal();
}

/** @param {Keeper} store */
function drawShelf(store) {
  const rows = shelved(store.editor).map((work) => rowFor(store, work));
  required("#shelved ul").replaceChildren(...(rows.length ? rows : [element("li", {}, "Nothing is here yet.")]));
}

/**
 * @param {Keeper} store
 * @param {import("./shelf.js").Shelved} work
 */
function rowFor(store, { key, name: title, time, stored }) {
  const isOpen = key === store.key;
  const detail = stored ? DATES.format(time) + (isOpen ? ", open now" : "") : "Download it as it is";
  const open = element("button", { ariaCurrent: isOpen ? "true" : null }, title);
  open.append(element("span", { className: "hint" }, detail));
  open.onclick = () => {
    if (!stored) return saveFile(`${key}.json`, read(key) ?? "");
    dialog.close();
    if (!isOpen) store.open(key);
  };
  const remove = element("button", { ariaLabel: `Delete ${title}` }, "Delete");
  remove.onclick = () => {
    if (!confirm(`Delete “${title}” for good?`)) return;
    store.delete(key);
    drawShelf(store);
    required("#shelved button").focus();
  };
  return element("li", {}, open, remove);
}
