// The panel with the review's counts and findings. A finding selects its slots.

import { capitalised, changed, counted, element, listed } from "../shared/dom.js";
import { select, standingOf } from "./grid.js";
import * as model from "./model.js";
import { advice, page, tabs, view } from "./page.js";

/** @import { Slot } from "./model.js" */
/** @import { Place } from "../shared/dom.js" */
/** @import { Review } from "./replies.js" */

/** @typedef {{text: string, slots: Slot[], cells?: Place[], tone?: "weak" | "pending"}} Item */

/** Work that is still to do would bury the faults, so each of these kinds takes one line. */
const PENDING = { empty: "to fill", "no-clue": "without a clue" };
const list = page.part("findings");

page.onDraw(() => {
  const { review, reviewing } = advice,
    items = [...faults(), ...staleClues(), ...brokenLinks(), ...weakEntries(), ...pending()];
  const count = items.filter(({ tone }) => !tone).length;
  tabs.Check.dataset.badge = count ? String(count) : "";
  list.ariaBusy = String(reviewing);
  page.part("counts").textContent = review?.error ? capitalised(review.error.message) : countsText(review ?? {});
  if (tabs.Check.ariaSelected !== "true" || !changed(list, [items, !review?.findings])) return;
  const rows = items.map(({ text, slots, cells = [], tone = "" }) => {
    const places = [...cells, ...slots.flatMap((slot) => slot.places)];
    return element("li", {}, element("button", { className: tone, onclick: () => select(places, slots[0]) }, text));
  });
  list.replaceChildren(...(rows.length || !review?.findings ? rows : [element("li", {}, "Nothing is wrong.")]));
});

/** @param {Partial<Review>} review */
function countsText({ words, blocks = 0, threes = 0, caps, mean_score }) {
  if (words === undefined) return "";
  const counts = `${counted(words, "word")}, ${counted(blocks, "block")}, ${threes} of three letters`;
  const usual = caps ? ` The usual most are ${caps.words}, ${caps.blocks} and ${caps.threes}.` : "";
  return `${counts}.${usual}${typeof mean_score === "number" ? ` The mean score is ${mean_score.toFixed(1)}.` : ""}`;
}

/** @param {string[]} names as the review gave them, though the grid may have been renumbered since */
const named = (names) => advice.review?.slots.filter(({ name }) => names.includes(name)) ?? [];

/** @returns {Item[]} */
const faults = () =>
  (advice.review?.findings ?? [])
    .filter(({ kind }) => !(kind in PENDING))
    .map(({ slots, message, cells }) => ({
      text: slots.length ? `${listed(slots, 4)}: ${message}` : capitalised(message),
      slots: named(slots),
      cells,
    }));

/** @returns {Item[]} */
const staleClues = () =>
  model.staleSlots(page.state, view.slots).map((slot) => ({
    text: `${slot.name}: its clue was written for ${model.dotted(page.state.clues[slot.key].answer)}`,
    slots: [slot],
  }));

/** @returns {Item[]} */
const brokenLinks = () =>
  model
    .brokenLinks(page.state)
    .map((slot) => ({ text: `${slot.name}: it is linked to a slot that is gone`, slots: [slot] }));

/** @returns {Item[]} */
const weakEntries = () =>
  view.slots
    .filter((slot) => standingOf(slot) === "weak" && !advice.verdicts.get(model.answerOf(page.state, slot))?.flaw)
    .map((slot) => ({ slot, word: model.answerOf(page.state, slot) }))
    .map((entry) => ({ ...entry, score: advice.verdicts.get(entry.word)?.score ?? 0 }))
    .sort((one, other) => one.score - other.score)
    .map(({ slot, word, score }) => ({
      text: `${slot.name}: ${word} is weak, at ${score}`,
      slots: [slot],
      tone: "weak",
    }));

/** @returns {Item[]} */
const pending = () =>
  Object.entries(PENDING).flatMap(([kind, state]) => {
    const names = (advice.review?.findings ?? []).filter((each) => each.kind === kind).flatMap(({ slots }) => slots);
    const text = `${counted(names.length, "slot")} ${state}: ${listed(names, 4)}`;
    return names.length ? [{ text, slots: named(names), tone: "pending" }] : [];
  });
