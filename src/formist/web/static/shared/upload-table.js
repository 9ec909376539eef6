// Uploading a word list, the table that shows and corrects how it is read, and deleting it.

import { call, encoded } from "./api.js";
import { chooseFile, counted, element } from "./dom.js";
import { deleteList, keepList, storedList, uploaded } from "./uploads.js";
import { CONTROLS, encodingMenu, FILE_MEGABYTES, tableOf } from "./word-files.js";
import { WordTable } from "./word-table.js";

/** @import { AnyPage } from "./page.js" */
/** @import { ListFile, Upload } from "./uploads.js" */
/** @import { Layout } from "./word-table.js" */

/**
 * @param {ListFile} file
 * @returns {Layout}
 */
const layoutOf = ({ columns, header, reading, lines }) =>
  JSON.parse(JSON.stringify({ columns, header, reading, lines }));

export class UploadTable {
  /** @type {{file: ListFile, stored?: Upload} | null} The chosen list, or a file that is refused until it is corrected. */
  #shown = null;
  /** @type {string | null} The list that was chosen when the table was last asked for. */
  #list = null;
  #turn = 0;
  #table = new WordTable(["score"], (layout) => this.#correct(layout, this.#shown?.file.encoding));
  #encoding = encodingMenu((encoding) => this.#shown && this.#correct(layoutOf(this.#shown.file), encoding));
  #summary = element("summary");
  #discard = element("button", { onclick: () => this.page.attempt(() => this.#delete()) }, "Delete upload");
  #fold = element(
    "details",
    { hidden: true },
    this.#summary,
    this.#table.element,
    element("div", { className: "row" }, this.#encoding.label, this.#discard),
  );

  /** @param {AnyPage} page */
  constructor(page) {
    this.page = page;
    page.all('[data-id="upload-table"]')[0].replaceWith(this.#fold);
    page.button("upload").onclick = () =>
      chooseFile("", (file) => page.attempt(async () => this.#upload(await encoded(file, FILE_MEGABYTES))));
    this.#fold.ontoggle = () => this.#read();
  }

  draw() {
    const { list } = this.page.state;
    if (list === this.#list) return;
    [this.#list, this.#shown] = [list, null];
    this.#turn++;
    this.#fold.hidden = !uploaded.has(list);
    this.#summary.textContent = `How ${uploaded.get(list)} is read`;
    this.#table.show(null, {});
    this.#read();
  }

  /** A list may be large, so it is sent only once its table is unfolded. */
  async #read() {
    if (this.#shown || this.#fold.hidden || !this.#fold.open) return;
    const turn = ++this.#turn,
      stored = await storedList(this.#list);
    if (turn === this.#turn && stored) await this.#show(stored, stored);
  }

  /**
   * @param {ListFile} file
   * @param {Upload} [stored] the list that a correction would replace
   * @param {string} [fault] why the file was refused
   */
  async #show(file, stored, fault) {
    const turn = ++this.#turn;
    this.#shown = { file, stored };
    const table = await tableOf(file);
    if (turn !== this.#turn) return;
    this.#summary.textContent = `How ${file.name} is read`;
    this.#encoding.menu.value = file.encoding ?? "utf-8";
    this.#discard.hidden = !stored;
    [this.#fold.hidden, this.#fold.open] = [false, true];
    this.#table.show(fault ? { ...table, fault } : table, layoutOf(file), file.name);
  }

  /**
   * @param {Layout} layout
   * @param {string} [encoding]
   */
  #correct(layout, encoding) {
    if (!this.#shown) return;
    const { file, stored } = this.#shown;
    this.#upload({ name: file.name, data: file.data, encoding, ...layout }, stored);
  }

  /**
   * @param {ListFile} file
   * @param {Upload} [before] the list as it was read until now
   */
  async #upload(file, before) {
    const { page } = this,
      floor = before ? page.words.min_score : 0,
      turn = ++this.#turn;
    page.say(`Reading ${file.name}…`);
    const reply = await call("lists", { ...file, min_score: floor, controls: CONTROLS }).catch(async (error) => {
      if (turn !== this.#turn) return;
      page.say(`Could not read ${file.name}: its table says why.`);
      await this.#show(file, before, error.message);
      this.#fold.scrollIntoView({ block: "nearest" });
    });
    if (!reply || turn !== this.#turn) return;
    const { list, words, kept, lowest, highest } = reply;
    const formerly = [...(before ? [before.id] : []), ...(before?.formerly ?? [])].filter((id) => id !== list);
    const upload = { ...file, id: list, formerly };
    if (!(await keepList(upload)))
      page.warn("The browser cannot keep this list: upload it again when the server restarts.");
    const name = uploaded.get(list) ?? file.name;
    this.#list = list;
    // The lowest score is kept under the list's id. Another column's scores may all be under it.
    page.store.commit(kept && !before ? { list } : { list, min_score: String(kept ? floor : lowest) });
    const scale = lowest === highest ? `all score ${lowest}` : `score from ${lowest} to ${highest}`;
    if (name !== file.name) page.warn(`${file.name} is under “Word list” as ${name}.`);
    if (!kept) page.warn(`The words of ${name} ${scale}, so “Lowest score” is now ${lowest}, and not ${floor}.`);
    else if (kept < words) page.warn(`“Lowest score” ${floor} leaves out ${counted(words - kept, "word")} of ${name}.`);
    page.say(`Read ${counted(words, "word")} from ${file.name}.`);
    await this.#show(file, { ...upload, time: 0 });
  }

  async #delete() {
    const { page } = this,
      { list } = page.state,
      name = uploaded.get(list);
    if (!confirm(`Delete the browser's copy of “${name}”? Puzzles that use it will need another list.`)) return;
    await deleteList(list);
    page.store.commit({ list: page.store.kind.initial.list });
    page.say(`Deleted ${name}.`);
    page.all('[name="list"]')[0].focus();
  }
}
