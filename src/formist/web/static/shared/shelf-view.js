// The dialog that lists one editor's work, and exports and imports that of them all.

import { chooseFile, element, required, saveFile } from "./dom.js";
import { read, shelved } from "./shelf.js";
import { exported, imported } from "./shelf-file.js";

/** @typedef {Pick<import("./store.js").Store<Record<string, unknown>>, "editor" | "key" | "open" | "delete" | "refresh">} Keeper */

const dialog = /** @type {HTMLDialogElement} */ (required("#shelved"));
const status = required("#shelved .status");
const DATES = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "medium" });

/**
 * @param {Keeper} store
 * @param {string} title
 * @param {() => import("./shelf-file.js").Keeper[]} everyStore
 */
export function showShelf(store, title, everyStore) {
  required("#shelf-heading").textContent = `${title}: the shelf`;
  required("#export").onclick = () =>
    report("Exporting…", async () => {
      const { file, summary } = await exported(everyStore()),
        name = `formist-shelf-${new Date().toLocaleDateString("sv")}.json`;
      saveFile(name, file);
      return `Downloaded ${name}, with ${summary}.`;
    });
  required("#import").onclick = () =>
    chooseFile(".json", (file) =>
      report("Importing…", async () => {
        const done = await imported(file, everyStore());
        drawShelf(store);
        store.refresh();
        return done;
      }),
    );
  status.textContent = "";
  status.classList.remove("error");
  drawShelf(store);
  dialog.showModal();
}

/**
 * @param {string} doing
 * @param {() => Promise<string>} action
 */
async function report(doing, action) {
  status.textContent = doing;
  status.classList.remove("error");
  status.textContent = await action().catch(({ message }) => {
    status.classList.add("error");
    return message;
  });
}

/** @param {Keeper} store */
function drawShelf(store) {
  const rows = shelved(store.editor).map((work) => rowFor(store, work));
  required("#shelved ul").replaceChildren(...(rows.length ? rows : [element("li", {}, "Nothing is here yet.")]));
}

/**
 * @param {Keeper} store
 * @param {import("./shelf.js").Shelved} work
 */
function rowFor(store, { key, name: title, time, stored }) {
  const isOpen = key === store.key;
  const detail = stored ? DATES.format(time) + (isOpen ? ", open now" : "") : "Download it as it is";
  const open = element("button", { ariaCurrent: isOpen ? "true" : null }, title);
  open.append(element("span", { className: "hint" }, detail));
  open.onclick = () => {
    if (!stored) return saveFile(`${key}.json`, read(key) ?? "");
    dialog.close();
    if (!isOpen) store.open(key);
  };
  const remove = element("button", { ariaLabel: `Delete ${title}` }, "Delete");
  remove.onclick = () => {
    if (!confirm(`Delete “${title}” for good?`)) return;
    store.delete(key);
    drawShelf(store);
    required("#shelved button").focus();
  };
  return element("li", {}, open, remove);
}
