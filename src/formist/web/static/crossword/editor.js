// The crossword editor: its parts, and the files that it opens, saves and prints.

import { encoded } from "../shared/api.js";
import "./candidates.js";
import "./check.js";
import "./clues.js";
import { fromDocument, toDocument } from "./document.js";
import "./fill.js";
import { choose } from "./grid.js";
import * as model from "./model.js";
import { advice, page, view } from "./page.js";
import "./scores.js";
import { chooseFile, linesOf, listed } from "../shared/dom.js";
import { begin } from "./start.js";

export { page };

/** @param {File} file */
async function open(file) {
  const { crossword } = await page.call("crossword/open", {
    ...(await encoded(file, 1)),
    encoding: page.state.encoding,
  });
  if (begin(fromDocument(crossword), `Opened ${file.name}.`)) choose(view.slots[0], true);
}

/** Whatever a file will lack, or should not have, is named before it leaves the editor. */
function warnOfFaults() {
  const { state } = page,
    stale = model.staleSlots(state, view.slots).map(({ name }) => name);
  const stray = model.strayClues(state, view.slots).map(([, { answer }]) => model.dotted(answer));
  const answers = view.slots.map((slot) => model.answerOf(state, slot));
  const unlisted = answers.filter((x) => advice.verdicts.get(x)?.objection),
    flawed = answers.filter((x) => advice.verdicts.get(x)?.flaw);
  if (stale.length)
    page.warn(`These clues were written for other answers, and are left out: ${listed(stale)}. See “Clues”.`);
  if (stray.length)
    page.warn(`The clues of these entries have no slot, and are left out: ${listed(stray)}. See “Clues”.`);
  if (unlisted.length) page.warn(`These entries are banned, or not in the list: ${listed(unlisted)}. See “Check”.`);
  if (flawed.length) page.warn(`These entries are junk, or unpleasant: ${listed(flawed)}. See “Check”.`);
}

for (const button of page.all("[data-open]"))
  button.onclick = () => chooseFile(".puz,.ipuz,.jpz,.xd,.cfp,.txt", (file) => page.attempt(() => open(file)));

page.offerFiles(async (format, signal, printing) => {
  const { paper, large_print, no_key, enumerate, contact } = page.state;
  const layout =
    format === "manuscript"
      ? { format: "pdf", manuscript: true, contact: linesOf(contact) }
      : { format, large_print, no_key, svg_keys: printing };
  const request = { crossword: toDocument(page.state), ...layout, paper, enumerate, phrases: page.state.theme };
  const file = await page.call("crossword/save", request, signal);
  warnOfFaults();
  return file;
});
