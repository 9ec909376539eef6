// Shows a playable page as its solver will see it.

import { bytesOf } from "./api.js";
import { element, required, saveFile } from "./dom.js";

const dialog = /** @type {HTMLDialogElement} */ (required("#trying"));
dialog.onclose = () => dialog.querySelector("iframe")?.remove();

/** @param {import("./replies.js").EncodedFile} file */
export function tryPage(file) {
  const bytes = bytesOf(file),
    frame = element("iframe", { title: "The page to play" });
  // Without allow-same-origin, the page can reach neither the shelf nor the server.
  frame.setAttribute("sandbox", "allow-scripts");
  frame.srcdoc = new TextDecoder().decode(bytes);
  required("#trying-download").onclick = () => saveFile(file.name, bytes);
  dialog.querySelector("iframe")?.remove();
  dialog.append(frame);
  dialog.showModal();
}
