// The menu of word lists, and the buttons that upload and delete one.

import { encoded } from "./api.js";
import { chooseFile, counted, setOptions } from "./dom.js";
import { findPersonalLists, personalLists } from "./personal.js";
import { deleteList, findUploads, keepList, uploaded } from "./uploads.js";

/** @typedef {import("./page.js").AnyPage} Page */

const BUILT_IN = [
  ["english", "English (built in)"],
  ["crossword", "Crossword (built in)"],
  ["crossword-1", "Crossword, first edition (built in)"],
  ["crossword-2", "Crossword, second edition (built in)"],
];

/** Learns which lists there are, since the command or another tab may have made one. */
export const findLists = () => Promise.all([findPersonalLists(), findUploads()]);

/** @param {Page} page */
export function offerLists(page) {
  // A refusal is a warning, since a search that is running would soon replace the status.
  const refused = (/** @type {Error} */ { message }) => {
    page.say();
    page.warn(message);
  };
  page.button("upload").onclick = () => chooseFile("", (file) => upload(page, file).catch(refused));
  page.button("discard").onclick = () => page.attempt(() => discard(page));
}

/** @param {Page} page */
export function drawLists(page) {
  const { list } = page.state;
  const options = [...BUILT_IN, ...personalLists.map((name) => [name, `${name} (personal)`]), ...uploaded];
  if (!options.some(([id]) => id === list)) options.push([list, "A list that is no longer here"]);
  setOptions(/** @type {HTMLSelectElement} */ (page.all('[name="list"]')[0]), options);
  page.button("discard").hidden = !uploaded.has(list);
}

/**
 * @param {Page} page
 * @param {File} file
 */
async function upload(page, file) {
  page.say(`Reading ${file.name}…`);
  const content = { ...(await encoded(file, 29)), encoding: page.state.encoding };
  const floor = page.words.min_score,
    controls = { encoding: page.controls.labels.encoding };
  const { list, words, kept, lowest, highest } = await page.call("lists", { ...content, min_score: floor, controls });
  if (!(await keepList({ id: list, ...content })))
    page.warn("The browser cannot keep this list: upload it again when the server restarts.");
  const name = uploaded.get(list);
  if (name !== file.name) page.warn(`${file.name} is under “Word list” as ${name}.`);
  // A list without scores gives every word 50, and another may be scored from 1 to 10.
  page.store.commit(kept ? { list } : { list, min_score: String(lowest) });
  const scale = lowest === highest ? `all score ${lowest}` : `score from ${lowest} to ${highest}`;
  if (!kept) page.warn(`The words of ${name} ${scale}, so “Lowest score” is now ${lowest}, and not ${floor}.`);
  else if (kept < words) page.warn(`“Lowest score” ${floor} leaves out ${counted(words - kept, "word")} of ${name}.`);
  page.say(`Read ${counted(words, "word")} from ${file.name}.`);
}

/** @param {Page} page */
async function discard(page) {
  const { list } = page.state,
    name = uploaded.get(list);
  if (!confirm(`Delete the browser's copy of “${name}”? Puzzles that use it will need another list.`)) return;
  await deleteList(list);
  page.store.commit({ list: page.store.kind.initial.list });
  page.say(`Deleted ${name}.`);
  page.all('[name="list"]')[0].focus();
}
