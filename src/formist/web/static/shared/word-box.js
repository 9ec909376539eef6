// A box for typed or pasted words, which also takes a file or a spreadsheet, with its table under it.

import { call, encoded } from "./api.js";
import { changed, chooseFile, element } from "./dom.js";
import { CONTROLS, encodingMenu, FILE_MEGABYTES, tableOf } from "./word-files.js";
import { LABEL, WordTable } from "./word-table.js";

/** @import { Page, SharedState } from "./page.js" */
/** @import { Layout, Role, Table } from "./word-table.js" */

const SETTLING = 250; // milliseconds without a key before the words are read again
const COMPARED = 50;

/**
 * Pasted words as a route takes them.
 * @param {string} text
 * @param {Layout} layout
 * @param {{language?: string, fold_accents?: boolean}} form
 */
export const pastedWords = (text, layout, { language, fold_accents }) => ({
  text,
  ...layout,
  tabled: true,
  language: language || null,
  fold_accents,
});

/**
 * Release 0.2 had one correction, a `reading`, beside the words.
 * @template {object} Form
 * @param {Form & {reading?: string}} form
 */
export const withLayout = ({ reading, ...form }) =>
  /** @type {Form} */ (reading ? { ...form, layout: { reading } } : form);

/**
 * Whether other words took the place of most of these.
 * @param {string} before
 * @param {string} after
 */
export function isReplaced(before, after) {
  const words = before.match(/[\p{L}\p{M}]+/gu)?.slice(0, COMPARED) ?? [];
  return !after.trim() || (words.length > 1 && 2 * words.filter((word) => after.includes(word)).length < words.length);
}

/**
 * Gives a textarea its table. The textarea is in a label, and its name is that of the state's field for the text.
 * @template {SharedState} State
 * @param {Page<State>} page
 * @param {{text: keyof State & string, layout: keyof State & string, roles: Role[], usual?: Layout,
 *   onread?: (table: Table | null) => void}} box
 *   `layout` is the field for the corrections; `usual` is how this box is read until there are any
 */
export function offerWordBox(page, { text, layout, roles, usual = {}, onread = () => {} }) {
  const area = /** @type {HTMLTextAreaElement} */ (page.all(`textarea[name="${text}"]`)[0]);
  const label = /** @type {HTMLElement} */ (area.closest("label"));
  const commit = (/** @type {object} */ changes, /** @type {string | null} */ group = null) =>
    page.store.commit(/** @type {Partial<State>} */ (changes), group);
  const corrections = () => /** @type {Layout} */ (page.state[layout]);
  const table = new WordTable(roles, (corrected) => commit({ [layout]: corrected }));
  const opener = element("button", { type: "button", className: "opener" }, "From a file…");
  const encoding = encodingMenu((chosen) => file && open(file, chosen));
  const holder = element("div", { className: "stack word-box" });
  /** @type {File | null} */
  let file = null;
  let [reading, last] = [new AbortController(), ""];

  label.replaceWith(holder);
  holder.append(label, opener, encoding.label, table.element);
  encoding.label.hidden = true;
  Object.assign(page.controls.labels, { layout: LABEL, clues: LABEL });

  /**
   * @param {File} chosen
   * @param {string} [named] its encoding
   */
  function open(chosen, named = "utf-8") {
    [file, encoding.menu.value] = [chosen, named];
    page.attempt(async () => {
      encoding.label.hidden = false;
      const content = { ...(await encoded(chosen, FILE_MEGABYTES)), encoding: named };
      const controls = { ...page.controls.labels, ...CONTROLS };
      const reply = await call("lists/text", { ...content, controls });
      encoding.label.hidden = named === "utf-8";
      commit({ [text]: reply.text, [layout]: {} });
      page.say([`Took the words from ${chosen.name}`, ...reply.notes].join("; ").concat("."));
    });
  }

  opener.onclick = () => chooseFile("", open);
  area.ondragover = (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault();
  area.ondrop = (event) => {
    const dropped = event.dataTransfer?.files[0];
    if (!dropped) return;
    event.preventDefault();
    open(dropped);
  };
  // Corrections are about the words that they were made for. This runs before the state has the new text.
  holder.addEventListener(
    "input",
    ({ target }) => {
      if (target !== area) return;
      encoding.label.hidden = true;
      const typed = area.value;
      if (Object.keys(corrections()).length && isReplaced(String(page.state[text]), typed))
        commit({ [text]: typed, [layout]: {} }, text);
    },
    true,
  );

  const request = () => {
    const { columns, reading } = corrections();
    const form = /** @type {{language?: string}} */ (page.state);
    return pastedWords(String(page.state[text]), { ...(columns || reading ? {} : usual), ...corrections() }, form);
  };
  page.onSwitch(() => {
    encoding.label.hidden = true;
    table.show(null, {});
    changed(holder, null);
  });
  page.onDraw(() => {
    const [asked, said] = [{ ...request(), tabled: false }, corrections()];
    if (!changed(holder, asked)) return;
    reading.abort();
    reading = new AbortController();
    const { signal } = reading,
      typing = asked.text !== last && !table.element.hidden;
    last = asked.text;
    table.element.ariaBusy = "true";
    const read = async () => {
      const found = asked.text.trim() ? await tableOf(asked, signal) : null;
      if (signal.aborted) return;
      table.show(found, said);
      table.element.ariaBusy = "false";
      onread(found?.rows ? /** @type {Table} */ (found) : null);
    };
    setTimeout(read, typing ? SETTLING : 0);
  });
  return { element: holder, request };
}
