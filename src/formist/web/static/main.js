// Shows the editor that the address names, and gives it the header's buttons and the keys that all editors share.

import { page as classroom } from "./classroom/editor.js";
import { page as crossword } from "./crossword/editor.js";
import { capitalised, required, setDisabled } from "./shared/dom.js";
import { sendChoice, unsent } from "./shared/personal.js";
import { PREFIX, Settings } from "./shared/settings.js";
import { showShelf } from "./shared/shelf-view.js";
import { findLists } from "./shared/word-lists.js";
import { page as solver } from "./solver/editor.js";
import { page as squares } from "./squares/editor.js";

const pages = new Map(Object.entries({ wordfind: classroom, solver, crossword, squares }));
const [undo, redo] = ["undo", "redo"].map((id) => /** @type {HTMLButtonElement} */ (required(`#${id}`)));
const current = () => pages.get(location.hash.slice(1)) ?? classroom;
// An editor opens its work when it is first shown, so that a tab does not claim work that it never shows.
const unopened = new Set(pages.values());

function showHistory() {
  const { canUndo, canRedo } = current().store;
  [undo.disabled, redo.disabled] = [undo.disabled && !canUndo, redo.disabled && !canRedo];
  setDisabled([undo], !canUndo, () => redo.focus());
  setDisabled([redo], !canRedo, () => undo.focus());
}

function show() {
  for (const [name, page] of pages) {
    page.section.hidden = page !== current();
    required(`nav [href="#${name}"]`).ariaCurrent = page === current() ? "page" : null;
  }
  document.title = `${current().section.ariaLabel} · Formist`;
  if (unopened.delete(current())) current().store.load();
  else current().store.refresh();
}

/** Work of version 1 is on no shelf until its editor has opened it. */
function everyStore() {
  for (const page of unopened) if (page.store.hasVersion1 && unopened.delete(page)) page.store.load();
  return [...pages.values()].map(({ store }) => store);
}

/**
 * Whether keys go to a field that has an undo history of its own.
 * @param {EventTarget | null} target
 */
const isTextField = (target) =>
  target instanceof Element &&
  target.matches('textarea, input:not(.grid *, [type="checkbox"], [type="radio"], [type="range"])');

/** @param {KeyboardEvent} event */
function press(event) {
  const key = event.key?.toLowerCase();
  if (event.isComposing || document.querySelector("dialog[open]")) return;
  if (key === "escape") current().stop();
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  if (key === "p") current().print();
  else if (["y", "z"].includes(key) && !isTextField(event.target))
    current().store[key === "y" || event.shiftKey ? "redo" : "undo"]();
  else return;
  event.preventDefault();
}

/**
 * Many people double-click everything, and the second click would act on whatever came next.
 * @param {MouseEvent} event
 */
function ignoreSecondClick(event) {
  if (event.detail < 2 || !(event.target instanceof Element) || !event.target.closest("button:not([data-repeats])"))
    return;
  event.preventDefault();
  event.stopPropagation();
}

for (const page of pages.values()) {
  page.store.onchange = () => {
    page.render();
    showHistory();
  };
}
undo.onclick = () => current().store.undo();
redo.onclick = () => current().store.redo();
required("#new").onclick = () => current().startNew();
required("#shelf").onclick = () => showShelf(current().store, current().section.ariaLabel ?? "", everyStore);
for (const { store } of pages.values()) store.adoptSettings();
Settings.onset = (name) => name === "personal" && sendChoice().then(() => unopened.has(current()) || current().draw());
crossword.warnWhile(() => [unsent && `“Personal list on top” holds only in this browser. ${capitalised(unsent)}`]);
await findLists();
addEventListener("keydown", press);
addEventListener("click", ignoreSecondClick, true);
addEventListener("hashchange", show);
addEventListener("focus", () => findLists().then(() => current().store.refresh()));
addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && current().store.refresh());
addEventListener("beforeunload", (event) => {
  if ([...pages.values()].some(({ store }) => store.unsaved)) event.preventDefault();
});
addEventListener("pagehide", () => {
  for (const page of pages.values()) page.stop();
});
show();
