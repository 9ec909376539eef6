// Suggests clues from Formist's bank, for one slot or for all. A clue that the user wrote is never replaced.

import { counted, listed } from "../shared/dom.js";
import { withClue } from "./clues.js";
import { toDocument } from "./document.js";
import * as model from "./model.js";
import { page, view } from "./page.js";

/** @import { Slot } from "./model.js" */

/** A setter's program may give an enumeration before the clue is written. */
const ENUMERATION = /\s*\(\d[\d ,-]*\)$/;

/** @param {Slot} slot */
const wordingOf = (slot) => (page.state.clues[slot.key]?.text ?? "").replace(ENUMERATION, "").trim();
/** @param {Slot} slot */
const isOwn = (slot) => Boolean(wordingOf(slot)) && !page.state.clues[slot.key].ours;
/** @param {Slot} slot */
const isBare = (slot) =>
  !isOwn(slot) && !model.linkStart(page.state, slot) && (!wordingOf(slot) || model.isStale(page.state, slot));
/** @param {Slot} slot */
const isWhole = (slot) => !model.wholeAnswerOf(page.state, slot).includes(model.EMPTY);
/**
 * The clue that came with the slot's answer, in the words that the grid was designed around.
 * @param {Slot} slot
 */
const listedClue = (slot) =>
  page.state.entries.find(({ word }) => word === model.wholeAnswerOf(page.state, slot))?.clue;

/**
 * @param {Slot} slot
 * @param {string} text
 * @param {boolean} ours
 */
function given(slot, text, ours, clues = page.state.clues) {
  const lengths = model.isStale(page.state, slot) ? "" : (clues[slot.key]?.text.match(ENUMERATION)?.[0] ?? "");
  return withClue(slot, `${text} ${lengths.trim()}`.trim(), ours, clues);
}

/**
 * A reply is brief, so it does not cancel a fill. One for a puzzle that has changed since is asked for again.
 * @param {Slot} [slot]
 * @returns {Promise<Record<string, string[]> | null>} null if other work was opened meanwhile
 */
async function ask(slot) {
  const { key } = page.store,
    request = () => ({ crossword: toDocument(page.state), slot: slot?.name, language: page.state.language || null });
  const asked = request(),
    { clues } = await page.call("crossword/clues", asked);
  if (key !== page.store.key) return null;
  if (JSON.stringify(asked) === JSON.stringify(request())) return clues;
  return slot ? null : ask();
}

async function suggestOne() {
  const slot = view.slot && (model.linkStart(page.state, view.slot) ?? view.slot);
  if (!slot) throw new Error("The yellow cell is in no slot.");
  const [title, answer] = [model.slotTitle(slot), model.wholeAnswerOf(page.state, slot)];
  if (!isWhole(slot)) throw new Error(`${title} needs all its letters first.`);
  const own = isBare(slot) && listedClue(slot);
  if (own) return page.store.commit({ clues: given(slot, own, false) });
  const choices = (await ask(slot))?.[slot.name];
  if (!choices) return;
  if (!choices.length) return page.say(`Formist has no clue for ${answer}.`);
  if (isOwn(slot)) return page.say(`Your clue for ${answer} stays. Formist's would be: ${choices.join(" / ")}`);
  const at = (choices.indexOf(wordingOf(slot)) + 1) % choices.length;
  if (choices[at] !== wordingOf(slot) || isBare(slot)) page.store.commit({ clues: given(slot, choices[at], true) });
  page.say(`${choices.length > 1 ? `Clue ${at + 1} of ${choices.length}` : "Formist's only clue"} for ${answer}.`);
}

async function suggestAll() {
  const found = await ask();
  if (!found) return;
  const bare = view.slots.filter(isBare),
    clued = bare.filter((slot) => listedClue(slot) || found[slot.name]);
  let { clues } = page.state;
  for (const slot of clued) clues = given(slot, listedClue(slot) || found[slot.name][0], !listedClue(slot), clues);
  const left = bare.filter((slot) => !clued.includes(slot));
  const unknown = left.filter(isWhole).map((slot) => model.wholeAnswerOf(page.state, slot));
  if (!bare.length) return page.say("Every entry has a clue.");
  if (clued.length) page.store.commit({ clues });
  const sentences = [
    clued.length && `Added ${counted(clued.length, "clue")}. Read them: no editor has checked Formist's.`,
    unknown.length && `Formist has no clue for ${listed(unknown)}.`,
    left.length > unknown.length && `Not filled yet: ${counted(left.length - unknown.length, "slot")}.`,
  ];
  page.say(sentences.filter(Boolean).join(" "));
}

page.button("suggest").onclick = () => page.attempt(suggestOne);
page.button("suggest_all").onclick = () => page.attempt(suggestAll);
