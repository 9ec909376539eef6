// Keeps a solver's progress in the browser. It is a list of texts, such as one for each cell.

import { content, element, labels, part } from "./page.js";

const STORAGE_KEY = `formist-play-1-${content.id}`;
const unsaved = element("p", { id: "unsaved", dir: "auto" }, labels.unsaved);

/**
 * What was kept, or else empty texts.
 * @param {number} length
 * @returns {string[]}
 */
export function keptProgress(length) {
  try {
    const kept = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "[]");
    if (Array.isArray(kept) && kept.length === length) return kept.map(String);
  } catch (error) {
    if (!(error instanceof SyntaxError)) part("footer").prepend(unsaved);
  }
  return Array(length).fill("");
}

/** @param {string[]} progress */
export function keepProgress(progress) {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(progress));
  } catch {
    part("footer").prepend(unsaved);
  }
}

/**
 * Another tab with the same puzzle must not be left to write over newer progress.
 * @param {() => void} reload
 */
export function onProgressElsewhere(reload) {
  addEventListener("storage", (event) => event.key === STORAGE_KEY && reload());
}
