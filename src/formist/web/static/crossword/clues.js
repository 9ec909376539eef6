// The list of clues, and those whose slots are gone.

import { changed, element } from "../shared/dom.js";
import { choose } from "./grid.js";
import * as model from "./model.js";
import { advice, page, tabs, view } from "./page.js";

/** @import { Clue, Run, Slot } from "./model.js" */

const { store } = page;
const [root, strays] = [page.part("clues"), page.part("orphans")];

page.onDraw(() => {
  const { state } = page,
    { slots } = view;
  const stray = model.strayClues(state, slots),
    broken = model.staleSlots(state, slots).length + stray.length;
  tabs.Clues.dataset.badge = broken ? String(broken) : "";
  if (tabs.Clues.ariaSelected !== "true") return;
  const numbering = slots.map(({ name, key, places }) => [name, key, places.length]);
  if (changed(root, numbering)) root.replaceChildren(...slots.map(clueRow));
  slots.forEach((slot, index) => {
    drawRow(/** @type {HTMLElement} */ (root.children[index]), slot);
  });
  if (changed(strays, stray)) strays.replaceChildren(...stray.map(strayRow));
});

/**
 * @param {HTMLElement} row
 * @param {Slot} slot
 */
function drawRow(row, slot) {
  const { state } = page,
    [label, keep, sample] = /** @type {[HTMLLabelElement, HTMLElement, HTMLElement]} */ ([...row.children]);
  const input = /** @type {HTMLInputElement} */ (label.control),
    { text = "", answer: meant = "", ours = false, formatting = [] } = state.clues[slot.key] ?? {};
  const parts = model.linked(state, slot),
    start = model.linkStart(state, slot);
  const answer = model.wholeAnswerOf(state, slot),
    stale = model.isStale(state, slot),
    score = advice.verdicts.get(answer)?.score;
  const remark = stale ? ` (clue written for ${model.dotted(meant)})` : score === undefined ? "" : ` · ${score}`;
  const whose = ours ? " · suggested by Formist" : "";
  const wording = `${parts.map(model.slotTitle).join(", ")}: ${model.dotted(answer)}${remark}${whose}`;
  if (changed(label, wording)) label.children[0].textContent = wording;
  if (input.value !== text) input.value = text;
  input.placeholder = start ? `See ${model.slotTitle(start)}` : "";
  if (changed(sample, [text, formatting])) sample.replaceChildren(...formatted(text, formatting));
  keep.hidden = !stale;
  row.classList.toggle("stale", stale);
  row.classList.toggle("ours", ours);
  // This avoids scrollIntoView, which would also scroll the grid out of a narrow window.
  const arrived = slot === view.slot && !row.classList.contains("current") && !root.contains(document.activeElement);
  if (arrived) root.scrollTo({ top: row.offsetTop - row.offsetHeight });
  row.classList.toggle("current", slot === view.slot);
}

/**
 * A clue as it is printed, if it has formatting. That holds while the clue starts with the same words.
 * @param {string} text
 * @param {Run[]} runs
 */
function formatted(text, runs) {
  const start = runs.map(([words]) => words).join("");
  if (!start) return [];
  if (!text.startsWith(start)) return [`Its formatting holds only while it starts with: ${start}`];
  const spans = runs.map(([words, style]) => element("span", { className: style.join(" ") }, words));
  return ["Printed as: ", ...spans, text.slice(start.length)];
}

/**
 * The clues, with this one written for the slot's present answer.
 * @param {Slot} slot
 * @param {string} text
 * @param {Record<string, Clue>} clues
 */
export function withClue(slot, text, ours = false, clues = page.state.clues) {
  const answer = model.wholeAnswerOf(page.state, slot),
    old = clues[slot.key];
  const enumeration = old && model.completes(old.answer, answer) ? old.enumeration : undefined;
  const formatting = text && !ours ? old?.formatting : undefined;
  return { ...clues, [slot.key]: { text, answer, enumeration, formatting, ours: ours || undefined } };
}

/** @param {Slot} slot */
function clueRow(slot) {
  const input = element("input", { dir: "auto", onfocus: () => choose(slot) });
  input.oninput = () => store.commit({ clues: withClue(slot, input.value) }, slot.key);
  const keep = element("button", { ariaLabel: `Keep the clue of ${model.slotTitle(slot)}` }, "Keep clue");
  keep.onclick = () => {
    input.focus();
    store.commit({ clues: withClue(slot, input.value, page.state.clues[slot.key].ours) });
  };
  const sample = element("p", { className: "hint formatted", dir: "auto" });
  return element("div", {}, element("label", {}, element("span"), input), keep, sample);
}

/** @param {[string, Clue]} stray */
function strayRow([key, { text, answer, ours, formatting }]) {
  /** @param {Record<string, Clue>} clues */
  const settle = (clues) => {
    store.commit({ clues: Object.fromEntries(Object.entries(clues).filter(([other]) => other !== key)) });
    tabs.Clues.focus();
  };
  const move = () => {
    const { slot } = view;
    if (!slot || page.state.clues[slot.key]?.text) return page.complain("Choose a slot that has no clue first.");
    settle(withClue(slot, text, ours, { ...page.state.clues, [slot.key]: { text, answer, formatting } }));
  };
  const give = element("button", { onclick: move }, "Give it to the current slot");
  const discard = element("button", { onclick: () => settle(page.state.clues) }, "Discard it");
  const story = element("p", {}, `The slot of ${model.dotted(answer)} is gone. Its clue was: ${text}`);
  return element("div", { className: "orphan" }, story, element("div", { className: "row" }, give, discard));
}
