// Requests to the server.

import { saveFile } from "./dom.js";
import { storedList } from "./uploads.js";

/**
 * The reply of each route. docs/serve.md describes the fields.
 * @typedef {{
 *   lists: {list: string, words: number, notes: string[]},
 *   "wordfind/make": import("./wordfind.js").Puzzle,
 *   "wordfind/edit": import("./wordfind.js").Puzzle,
 *   "wordfind/solve": import("./solver.js").Solved,
 *   "wordfind/save": Download,
 *   "crossword/open": {crossword: import("./crossword-model.js").CrosswordDocument, notes: string[]},
 *   "crossword/candidates": {count: number, alone: boolean, candidates: [string, number][]},
 *   "crossword/obstacles": {obstacles: Obstacle[]},
 *   "crossword/fill": {fill: Fill | null, status: string, stop_reason: string | null, obstacles: Obstacle[]},
 *   "crossword/save": Download,
 *   squares: {status: string, squares?: Fill[], count?: number, progress?: number},
 * }} Replies
 * @typedef {{name: string, data: string}} EncodedFile A file, with its bytes in base64.
 * @typedef {EncodedFile & {notes: string[]}} Download
 * @typedef {{rows: string[], score: number}} Fill
 * @typedef {{slots: string[], reason: string}} Obstacle Slots that cannot be filled, and why.
 */

/** An error that the server replied with. */
class Refusal extends Error {
  /** @param {{error: string, kind: string}} reply */
  constructor({ error, kind }) {
    super(error);
    this.kind = kind;
  }
}

/**
 * Sends a request and returns the reply. If the reply is streamed, `report` gets each line before the last.
 * @template {keyof Replies} Path
 * @param {Path} path
 * @param {Record<string, unknown>} body
 * @param {AbortSignal} [signal]
 * @param {(reply: Replies[Path]) => void} [report]
 * @returns {Promise<Replies[Path]>}
 */
export async function call(path, body, signal, report) {
  try {
    return await post(path, body, signal, report);
  } catch (error) {
    // A restarted server has forgotten the uploaded lists, but the browser has not.
    const file = error instanceof Refusal && error.kind === "list" && (await storedList(body.list));
    if (!file) throw error;
    await post("lists", file, signal);
    return post(path, body, signal, report);
  }
}

/**
 * @template {keyof Replies} Path
 * @param {Path} path
 * @param {Record<string, unknown>} body
 * @param {AbortSignal} [signal]
 * @param {(reply: Replies[Path]) => void} [report]
 * @returns {Promise<Replies[Path]>}
 */
async function post(path, body, signal, report = () => {}) {
  const headers = { "Content-Type": "application/json" };
  let last;
  try {
    const response = await fetch(`api/v1/${path}`, { method: "POST", headers, body: JSON.stringify(body), signal });
    for await (const line of lines(response)) {
      last = JSON.parse(line);
      if (last.status === "running") report(last);
    }
  } catch {
    last = null;
  }
  signal?.throwIfAborted();
  if (!last || last.status === "running") {
    throw new Error("The server does not answer. Is “formist serve” still running? Your work is kept here.");
  }
  if (last.error) throw new Refusal(last);
  return last;
}

/** @param {Response} response */
async function* lines(response) {
  if (!response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const parts = (rest + chunk.value).split("\n");
    rest = parts.pop() ?? "";
    yield* parts;
  }
  if (rest) yield rest;
}

/**
 * @param {File} file
 * @param {number} megabytes the largest size allowed
 * @returns {Promise<EncodedFile>}
 */
export function encoded(file, megabytes) {
  return new Promise((resolve, reject) => {
    if (file.size > megabytes * 1e6) throw new Error(`The file is larger than the limit of ${megabytes} MB.`);
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: String(reader.result).split(",")[1] ?? "" });
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/**
 * Saves the file that a route replies with, and returns the lines to show the user.
 * @param {"wordfind/save" | "crossword/save"} path
 * @param {Record<string, unknown>} body
 */
export async function download(path, body) {
  const { name, data, notes } = await call(path, body);
  saveFile(
    name,
    Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)),
  );
  return [`Downloaded ${name}.`, ...notes];
}
