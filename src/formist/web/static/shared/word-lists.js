// The menu of word lists.

import { setOptions } from "./dom.js";
import { findPersonalLists, personalLists } from "./personal.js";
import { UploadTable } from "./upload-table.js";
import { currentId, findUploads, uploaded } from "./uploads.js";

/** @typedef {import("./page.js").AnyPage} Page */

const BUILT_IN = [
  ["english", "English (built in)"],
  ["crossword", "Crossword (built in)"],
  ["crossword-1", "Crossword, first edition (built in)"],
  ["crossword-2", "Crossword, second edition (built in)"],
];

/** Learns which lists there are, since the command or another tab may have made one. */
export const findLists = () => Promise.all([findPersonalLists(), findUploads()]);

/** @type {WeakMap<Page, UploadTable>} */
const tables = new WeakMap();

/** @param {Page} page */
export function offerLists(page) {
  tables.set(page, new UploadTable(page));
}

/** @param {Page} page */
export function drawLists(page) {
  const { list } = page.state;
  if (currentId(list) !== list) return page.store.amend({ list: currentId(list) });
  const options = [...BUILT_IN, ...personalLists.map((name) => [name, `${name} (personal)`]), ...uploaded];
  if (!options.some(([id]) => id === list)) options.push([list, "A list that is no longer here"]);
  setOptions(/** @type {HTMLSelectElement} */ (page.all('[name="list"]')[0]), options);
  tables.get(page)?.draw();
}
