// Uploaded word lists, kept in IndexedDB because they are too large for localStorage.

/**
 * A file with how it is read, as the route `lists` takes it.
 * @typedef {import("./replies.js").EncodedFile & import("./word-table.js").Layout & {encoding?: string}} ListFile
 */
/**
 * A list's id depends on how it is read, so a corrected list keeps the ids that it `formerly` had.
 * @typedef {ListFile & {id: string, time: number, formerly?: string[]}} Upload
 */

const VERSION = 1;

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * Runs one request, and waits until the browser has stored its effect.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(lists: IDBObjectStore) => IDBRequest<T>} ask
 * @returns {Promise<T>}
 */
async function transact(mode, ask) {
  database ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("formist", VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore("lists", { keyPath: "id" });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  const transaction = (await database).transaction("lists", mode),
    request = ask(transaction.objectStore("lists"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @type {Map<string, string>} The name of each list, by its id. No two have the same. */
export const uploaded = new Map();

/** @type {Map<string, string>} */
const successors = new Map();

/**
 * The id that a list has now.
 * @param {string} id
 */
export const currentId = (id) => (uploaded.has(id) ? id : (successors.get(id) ?? id));

/** @param {Pick<Upload, "id" | "name" | "formerly">} upload */
function enter({ id, name, formerly = [] }) {
  for (const former of formerly) {
    successors.set(former, id);
    uploaded.delete(former);
  }
  const taken = new Set(uploaded.values());
  let unique = name;
  for (let number = 2; taken.has(unique); number++) unique = `${name} (${number})`;
  if (!uploaded.has(id)) uploaded.set(id, unique);
}

/** Learns of the lists that are stored, which another tab may have added. */
export async function findUploads() {
  const ids = await transact("readonly", (lists) => lists.getAllKeys()).catch(() => []);
  const found = await Promise.all(ids.filter((id) => !uploaded.has(String(id))).map(storedList));
  for (const upload of found.filter((each) => each !== undefined).sort((a, b) => a.time - b.time)) enter(upload);
}

/**
 * @param {unknown} id
 * @returns {Promise<Upload | undefined>}
 */
export const storedList = (id) => transact("readonly", (lists) => lists.get(String(id))).catch(() => undefined);

/**
 * Stores a list in the browser, and tells whether that worked. A list that is there already keeps its name.
 * @param {Omit<Upload, "time">} upload
 */
export async function keepList(upload) {
  await findUploads();
  enter(upload);
  const { formerly = [], time = Date.now(), ...stored } = { ...(await storedList(upload.id)) };
  const earlier = [...new Set([...formerly, ...(upload.formerly ?? [])])];
  const record = { ...stored, ...upload, name: uploaded.get(upload.id), time, formerly: earlier };
  /** @param {IDBObjectStore} lists */
  const put = (lists) => {
    for (const former of upload.formerly ?? []) lists.delete(former);
    return lists.put(record);
  };
  return transact("readwrite", put).then(
    () => true,
    () => false,
  );
}

/** @param {string} id */
export async function deleteList(id) {
  await transact("readwrite", (lists) => lists.delete(id));
  uploaded.delete(id);
}
