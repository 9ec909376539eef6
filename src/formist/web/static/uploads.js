// Uploaded word lists, kept in IndexedDB because they are too large for localStorage.

const VERSION = 1;
const KEPT = 5;

const settled = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

let database;

async function table(mode) {
  database ??= settled(Object.assign(indexedDB.open("formist", VERSION), {
    onupgradeneeded: ({ target }) => target.result.createObjectStore("lists", { keyPath: "id" }),
  }));
  return (await database).transaction("lists", mode).objectStore("lists");
}

const records = () => table("readonly").then((lists) => settled(lists.getAll())).catch(() => []);

/** The name of each list, by its id. */
export const uploaded = new Map((await records()).map(({ id, name }) => [id, name]));

export const storedList = async (id) => (await records()).find((record) => record.id === id);

/** Says whether the list will outlast the server. The oldest make way. */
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
