// The files that the crossword editor opens, saves, prints and plays.

import { encoded, Refusal } from "../shared/api.js";
import { chooseFile, counted, linesOf, listed } from "../shared/dom.js";
import { CONTROLS, encodingMenu } from "../shared/word-files.js";
import { fromDocument, toDocument } from "./document.js";
import * as model from "./model.js";
import { advice, page, view } from "./page.js";
import { begin } from "./start.js";

/** @import { Slot } from "./model.js" */

/** @type {File | null} A file whose text could not be read, for which another encoding may be chosen. */
let unread = null;
/** @type {number | null} The revision of the work from which a file was last made. */
let exported = null;
const encoding = encodingMenu((chosen) => page.attempt(async () => (unread ? open(unread, chosen) : undefined)));
page.part("encoding").append(encoding.label);

/** @param {File} file */
async function open(file, named = "utf-8") {
  const request = { ...(await encoded(file, 1)), encoding: named, controls: CONTROLS };
  const { crossword } = await page.call("crossword/open", request).catch((error) => {
    const mayHelp = error instanceof Refusal && (named !== "utf-8" || error.message.includes(CONTROLS.encoding));
    [unread, encoding.menu.value] = [mayHelp ? file : null, named];
    page.draw();
    throw error;
  });
  const opened = fromDocument(crossword);
  const kinds = [page.state.symmetry, "half-turn", "mirror"].filter((kind) => kind !== "none");
  const symmetry = kinds.find((kind) => model.isSymmetric(opened.cells, kind)) ?? page.state.symmetry;
  begin({ ...opened, symmetry }, `Opened ${file.name}.`);
}

/** What a file of the puzzle as it is now lacks, or should not have. */
function faults() {
  const { state } = page,
    { slots } = view;
  const names = (/** @type {Slot[]} */ some) => listed(some.map(({ name }) => name));
  const [stale, broken] = [model.staleSlots(state, slots), model.brokenLinks(state)];
  const stray = model.strayClues(state, slots).map(([, { answer }]) => model.dotted(answer));
  const answers = slots.map((slot) => model.answerOf(state, slot));
  const unlisted = answers.filter((x) => advice.verdicts.get(x)?.objection),
    flawed = answers.filter((x) => advice.verdicts.get(x)?.flaw);
  const empty = model.withFill(state).flatMap((line) => line.filter((cell) => cell === model.EMPTY)).length,
    bare = slots.filter((slot) => !state.clues[slot.key]?.text.trim() && !model.linkStart(state, slot));
  const lacks = [empty && counted(empty, "empty cell"), bare.length && `no clue for ${names(bare)}`].filter(Boolean);
  return [
    lacks.length > 0 && `The puzzle is unfinished: it has ${lacks.join(", and ")}.`,
    stale.length > 0 && `These clues were written for other answers, and are left out: ${names(stale)}. See “Clues”.`,
    stray.length > 0 && `The clues of these entries have no slot, and are left out: ${listed(stray)}. See “Clues”.`,
    broken.length > 0 && `These are linked to slots that are gone, so the links are left out: ${names(broken)}.`,
    unlisted.length > 0 && `These entries are banned, or not in the list: ${listed(unlisted)}. See “Check”.`,
    flawed.length > 0 && `These entries are junk, or unpleasant: ${listed(flawed)}. See “Check”.`,
  ];
}

// Every puzzle is unfinished while it is being made, so its faults are warnings only until the next edit after a file.
page.warnWhile(() => (exported === page.store.revision ? faults() : []));
page.onDraw(() => {
  page.part("encoding").hidden = !unread;
});
page.onSwitch(() => {
  unread = null;
});

for (const button of page.all("[data-open]"))
  button.onclick = () => chooseFile(".puz,.ipuz,.jpz,.xd,.cfp,.txt", (file) => page.attempt(() => open(file)));

page.offerFiles(async (format, signal, printing) => {
  const { paper, large_print, no_key, enumerate, contact, language, theme } = page.state;
  const sheet = ["pdf", "svg"].includes(format) ? { large_print, no_key, svg_keys: printing } : {};
  const layout =
    format === "manuscript" ? { format: "pdf", manuscript: true, contact: linesOf(contact) } : { format, ...sheet };
  const request = { crossword: toDocument(page.state), ...layout, paper, enumerate, phrases: theme };
  const { revision } = page.store,
    file = await page.call("crossword/save", { ...request, language: language || null }, signal);
  exported = revision;
  return file;
});
