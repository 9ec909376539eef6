// The shelf: every piece of work that this browser keeps, each under a key of its own in localStorage.

/** In version 3 a piece of work has only its puzzle's fields, and no setting of the person or of a list. */
export const VERSION = 3;

/**
 * @typedef {{version: number, name: string, time: number, begun?: number, state: Record<string, unknown>}} Stored
 * @typedef {{key: string, name: string, time: number, stored: Stored | null}} Shelved Unreadable work has no `stored`.
 */

/** @param {string} editor */
const prefixOf = (editor) => `formist.shelf.${editor}.`;
/** @param {string} editor */
export const newKey = (editor, /** @type {string} */ id = crypto.randomUUID()) => prefixOf(editor) + id;

/**
 * A browser may refuse all storage, and the editors still work then.
 * @param {string} key
 * @param {"localStorage" | "sessionStorage"} area
 */
export function read(key, area = "localStorage") {
  try {
    return window[area].getItem(key);
  } catch {
    return null;
  }
}

/**
 * Stores the text, or removes the key if it is null. Tells whether that worked.
 * @param {string} key
 * @param {string | null} text
 * @param {"localStorage" | "sessionStorage"} area
 */
export function write(key, text, area = "localStorage") {
  try {
    if (text === null) window[area].removeItem(key);
    else window[area].setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} name
 * @param {unknown} state
 */
export const packed = (name, state, time = Date.now(), begun = time) =>
  JSON.stringify({ version: VERSION, name, time, begun, state });

/**
 * Reads stored work. It gives null if the work is damaged, or in another version of the format.
 * @param {string | null} text
 * @returns {Stored | null}
 */
export function unpacked(text, versions = [2, VERSION]) {
  try {
    const stored = JSON.parse(text ?? "");
    const labels = [stored.name, stored.time, stored.begun];
    const isWhole = stored.state?.constructor === Object && !labels.some((label) => label instanceof Object);
    return versions.includes(stored.version) && isWhole ? stored : null;
  } catch {
    return null;
  }
}

/** @param {string} prefix */
export function keysWith(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

/** @param {Stored | null} stored */
export const begunOf = (stored) => Number(stored?.begun ?? stored?.time) || 0;

/**
 * Lists an editor's work, the latest first. Pieces with one name are numbered in the order in which they were begun.
 * @param {string} editor
 * @returns {Shelved[]}
 */
export function shelved(editor) {
  const found = keysWith(prefixOf(editor))
    .sort()
    .map((key) => ({ key, stored: unpacked(read(key)) }));
  const taken = new Set();
  return found
    .sort((one, other) => begunOf(one.stored) - begunOf(other.stored))
    .map(({ key, stored }) => {
      const own = stored ? String(stored.name) : "Damaged, or from a later Formist";
      let name = own;
      for (let copy = 2; taken.has(name); copy++) name = `${own}, copy ${copy}`;
      taken.add(name);
      return { key, name, time: new Date(Number(stored?.time)).getTime() || 0, stored };
    })
    .sort((one, other) => other.time - one.time);
}
