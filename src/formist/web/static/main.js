// Shows the editor that the address names, and gives it Undo and Redo.

import { page as crossword } from "./crossword.js";
import { required } from "./dom.js";
import { page as solver } from "./solver.js";
import { page as squares } from "./squares.js";
import { page as wordfind } from "./wordfind.js";

const pages = new Map(Object.entries({ wordfind, solver, crossword, squares }));
const [undo, redo] = ["undo", "redo"].map((id) => /** @type {HTMLButtonElement} */ (required(`#${id}`)));
const current = () => pages.get(location.hash.slice(1)) ?? wordfind;

function showHistory() {
  undo.disabled = !current().store.canUndo;
  redo.disabled = !current().store.canRedo;
}

function show() {
  for (const [name, page] of pages) {
    page.section.hidden = page !== current();
    required(`nav [href="#${name}"]`).ariaCurrent = page === current() ? "page" : null;
  }
  document.title = `${current().section.ariaLabel} · Formist`;
  current().render();
  showHistory();
}

/** @param {"undo" | "redo"} way */
function travel(way) {
  current().stop();
  current().say();
  current().store[way]();
}

for (const page of pages.values()) {
  page.store.onchange = () => {
    page.render();
    showHistory();
  };
  page.store.load();
}
undo.onclick = () => travel("undo");
redo.onclick = () => travel("redo");
addEventListener("hashchange", show);
addEventListener("pagehide", () => {
  for (const page of pages.values()) page.stop();
});
addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  if (key === "escape") current().stop();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["y", "z"].includes(key)) return;
  event.preventDefault();
  travel(key === "y" || event.shiftKey ? "redo" : "undo");
});
show();
