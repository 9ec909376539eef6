// Requests to the server.

import { saveFile } from "./dom.js";
import { storedList } from "./uploads.js";

/** The reply. `report` hears the earlier lines of a streamed one. */
export async function call(path, body, signal, report) {
  try {
    return await post(path, body, signal, report);
  } catch (error) {
    // A restarted server has forgotten the uploaded lists, but the browser has not.
    const file = error.kind === "list" && (await storedList(body.list));
    if (!file) throw error;
    await post("lists", file, signal);
    return post(path, body, signal, report);
  }
}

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
  if (last.error) throw Object.assign(new Error(last.error), { kind: last.kind });
  return last;
}

async function* lines(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    const parts = (rest + chunk.value).split("\n");
    rest = parts.pop();
    yield* parts;
  }
  if (rest) yield rest;
}

export function encoded(file, megabytes) {
  return new Promise((resolve, reject) => {
    if (file.size > megabytes * 1e6) throw new Error(`The file is larger than the limit of ${megabytes} MB.`);
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: reader.result.split(",")[1] ?? "" });
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

export async function download(path, body) {
  const { name, data, notes } = await call(path, body);
  saveFile(name, Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)));
  return [`Downloaded ${name}.`, ...notes];
}
