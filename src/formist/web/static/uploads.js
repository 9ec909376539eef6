// Uploaded word lists, kept in IndexedDB because they are too large for localStorage.

/** @import { EncodedFile } from "./api.js" */

const VERSION = 1;
const KEPT = 5;

/**
 * Turns an IndexedDB request into a promise.
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @param {IDBTransactionMode} mode */
async function table(mode) {
  if (!database) {
    const request = indexedDB.open("formist", VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore("lists", { keyPath: "id" });
    database = settled(request);
  }
  return (await database).transaction("lists", mode).objectStore("lists");
}

/** @returns {Promise<(EncodedFile & {id: string, time: number})[]>} */
const records = () =>
  table("readonly")
    .then((lists) => settled(lists.getAll()))
    .catch(() => []);

/** The name of each list, by its id. */
export const uploaded = new Map((await records()).map(({ id, name }) => [id, name]));

/** @param {unknown} id */
export const storedList = async (id) => (await records()).find((record) => record.id === id);

/**
 * Stores a list in the browser, and tells whether that worked. Only the newest few lists are kept.
 * @param {string} id
 * @param {EncodedFile} file
 */
export async function keepList(id, file) {
  uploaded.set(id, file.name);
  try {
    await settled((await table("readwrite")).put({ id, ...file, time: Date.now() }));
    for (const old of (await records()).sort((a, b) => b.time - a.time).slice(KEPT)) {
      (await table("readwrite")).delete(old.id);
    }
    return true;
  } catch {
    return false;
  }
}
