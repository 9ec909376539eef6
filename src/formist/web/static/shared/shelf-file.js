// Writes every editor's shelf to one file, with the uploaded lists, and takes such a file in.

import { counted, picked } from "./dom.js";
import { keepSetting, PREFIX, setting } from "./settings.js";
import * as shelf from "./shelf.js";
import { currentId, deleteList, findUploads, keepList, storedList, uploaded } from "./uploads.js";

/** @import { Upload } from "./uploads.js" */

/**
 * @typedef {Pick<import("./store.js").Store<Record<string, unknown>>, "editor" | "items" | "essence" | "adoptSettings">} Keeper
 * @typedef {{editor: string, id: string, text: string}} Item One piece of work, as the shelf has it.
 * @typedef {{work: Item[], lists: Upload[], settings: Record<string, string>}} Contents
 */

const FORMAT = "formist-shelf";
const VERSION = 1;
const MEGABYTES = 300;
const MOST_ITEMS = 10_000;
const LIST_FIELDS = /** @type {const} */ (["id", "name", "data", "encoding", "columns", "header", "reading", "lines"]);
/** Personal lists are files of the server's, so the choice of one does not travel. */
const STAYS = "personal";

/** @param {Keeper[]} stores */
export async function exported(stores) {
  await findUploads();
  const lists = await Promise.all([...uploaded.keys()].map(storedList));
  const keys = shelf.keysWith(PREFIX).map((key) => key.slice(PREFIX.length));
  const contents = {
    work: stores.flatMap((store) =>
      [...store.items()].map(([key, text]) => ({ editor: store.editor, id: key.split(".").at(-1), text })),
    ),
    lists: lists.filter((list) => list !== undefined),
    settings: Object.fromEntries(keys.filter((key) => key !== STAYS).map((key) => [key, setting(key)])),
  };
  const file = new Blob([JSON.stringify({ format: FORMAT, version: VERSION, ...contents })]);
  if (file.size > MEGABYTES * 1e6)
    throw new Error(`The file would be over ${MEGABYTES} MB: delete some uploads first.`);
  return { file, summary: summaryOf(contents.work.length, contents.lists.length) };
}

/**
 * @param {number} work
 * @param {number} lists
 */
const summaryOf = (work, lists) =>
  counted(work, "piece of work", "pieces of work") + (lists ? ` and ${counted(lists, "uploaded list")}` : "");

/** @type {(value: unknown, form: RegExp) => boolean} */
const isText = (value, form) => typeof value === "string" && form.test(value);
/** @param {unknown} id */
const isListId = (id) => isText(id, /^[0-9a-f]{64}$/);

/**
 * Checks the whole file before anything is taken from it.
 * @param {File} file
 * @param {string[]} editors
 * @returns {Promise<Contents>}
 */
async function contentsOf(file, editors) {
  const refusal = (/** @type {string} */ cause) => new Error(`${file.name} ${cause}. Nothing was imported.`);
  if (file.size > MEGABYTES * 1e6) throw refusal(`is larger than the limit of ${MEGABYTES} MB`);
  const read = await file
    .text()
    .then(JSON.parse)
    .catch(() => null);
  if (read?.format !== FORMAT) throw refusal("is not a file that “Export all” made, or it is cut short");
  if (read.version !== VERSION) throw refusal("is from a later Formist");
  const { work, lists, settings } = /** @type {Contents} */ (read);
  if (!Array.isArray(work) || !Array.isArray(lists) || settings?.constructor !== Object) throw refusal("is damaged");
  if (work.length + lists.length + Object.keys(settings).length > MOST_ITEMS)
    throw refusal(`has more than the limit of ${counted(MOST_ITEMS, "item")}`);
  if (!work.every((x) => editors.includes(x?.editor) && isText(x.id, /^[\w-]{1,64}$/) && typeof x.text === "string"))
    throw refusal("has damaged work");
  /** @param {Upload} list */
  const isList = (list) =>
    isListId(list?.id) &&
    isText(list.name, /^.{1,300}$/s) &&
    typeof list.data === "string" &&
    !/[^\w+/=]/.test(list.data) &&
    Array.isArray(list.formerly ?? []) &&
    (list.formerly ?? []).every(isListId);
  if (!lists.every(isList)) throw refusal("has a damaged word list");
  if (!Object.entries(settings).every(([key, value]) => isText(key, /^[^\n]{1,200}$/) && isText(value, /^.{0,2000}$/s)))
    throw refusal("has damaged settings");
  return { work, lists, settings };
}

/**
 * Shelves the work that is not here yet. Nothing is replaced: another state of the same work gets a place of its own.
 * @param {Keeper} store
 * @param {Item[]} work
 * @param {string[]} added gets each new key
 */
function shelveNew(store, work, added) {
  const items = store.items(),
    here = new Set([...items.values()].map((text) => store.essence(text)));
  for (const { id, text } of work.filter(({ editor }) => editor === store.editor)) {
    const essence = store.essence(text);
    if (here.has(essence)) continue;
    const own = shelf.newKey(store.editor, id),
      key = items.has(own) || added.includes(own) ? shelf.newKey(store.editor) : own;
    if (!shelf.write(key, text)) return false;
    here.add(essence);
    added.push(key);
  }
  return true;
}

/**
 * @param {Upload[]} lists
 * @param {string[]} added gets each new id
 */
async function keepNew(lists, added) {
  for (const list of lists) {
    if (uploaded.has(currentId(list.id))) continue;
    // A list replaces those that it formerly was, which must never be one of this browser's.
    const formerly = (list.formerly ?? []).filter((id) => !uploaded.has(currentId(id)));
    added.push(list.id);
    if (!(await keepList({ ...picked(list, LIST_FIELDS), formerly }))) return false;
  }
  return true;
}

/**
 * Takes in all of the file that is new, or else none of it, and returns a sentence about that.
 * @param {File} file
 * @param {Keeper[]} stores
 */
export async function imported(file, stores) {
  const { work, lists, settings } = await contentsOf(
    file,
    stores.map(({ editor }) => editor),
  );
  await findUploads();
  const [keys, ids] = /** @type {string[][]} */ ([[], []]);
  if (!(stores.every((store) => shelveNew(store, work, keys)) && (await keepNew(lists, ids)))) {
    for (const key of keys) shelf.write(key, null);
    await Promise.allSettled(ids.map(deleteList));
    throw new Error(`The browser has no room for all that is in ${file.name}. Nothing was imported.`);
  }
  for (const [key, value] of Object.entries(settings))
    if (key !== STAYS && setting(key) === null) keepSetting(key, value);
  for (const store of stores) store.adoptSettings();
  if (!keys.length && !ids.length) return `All that is in ${file.name} is here already.`;
  const known = work.length - keys.length,
    unread = keys.filter((key) => !shelf.unpacked(shelf.read(key))).length;
  return [
    `Imported ${summaryOf(keys.length, ids.length)}, each to its editor.`,
    known ? `${counted(known, "other was", "others were")} here already.` : "",
    unread ? `${counted(unread, "piece is", "pieces are")} damaged, or from a later Formist, and kept as it is.` : "",
  ].join(" ");
}
