// What a word box and an uploaded list share: asking how words are read, and the choice of a file's encoding.

import { call } from "./api.js";
import { element } from "./dom.js";
import { LABEL } from "./word-table.js";

export const FILE_MEGABYTES = 29;
const ENCODING = "Text encoding";
const ENCODINGS = {
  "utf-8": "UTF-8",
  cp1252: "Windows, Western (cp1252)",
  "utf-16": "Windows, Unicode (UTF-16)",
  "mac-roman": "Mac, Western",
  cp1250: "Windows, Central European",
  cp1251: "Windows, Cyrillic",
  cp1253: "Windows, Greek",
  cp1254: "Windows, Turkish",
  cp1255: "Windows, Hebrew",
  cp1256: "Windows, Arabic",
};
/** What messages about a list call the table's controls. */
export const CONTROLS = { layout: LABEL, encoding: ENCODING };

/** @param {(encoding: string) => void} choose */
export function encodingMenu(choose) {
  const menu = element("select", {}, ...Object.entries(ENCODINGS).map(([value, text]) => new Option(text, value)));
  menu.onchange = () => choose(menu.value);
  return { menu, label: element("label", {}, ENCODING, menu) };
}

/**
 * The table of a file or of pasted words. If they cannot be read at all, it has only its fault.
 * @param {Record<string, unknown>} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Partial<import("./word-table.js").Table>>}
 */
export const tableOf = (request, signal) =>
  call("lists/layout", { ...request, controls: CONTROLS }, signal).catch(({ message }) => ({ fault: message }));
