// The list of clues.

import { answerOf, EMPTY } from "./crossword-model.js";
import { changed, element } from "./dom.js";

/** @import { Slot, State } from "./crossword-model.js" */
/** @import { Store } from "./store.js" */

/** @param {Slot} slot */
export const slotTitle = ({ number, way }) => `${number} ${way === "A" ? "Across" : "Down"}`;

/**
 * @param {HTMLElement} root
 * @param {Store<State>} store
 * @param {Slot[]} slots
 * @param {Slot | undefined} current
 * @param {(slot: Slot) => void} choose
 */
export function drawClues(root, store, slots, current, choose) {
  const numbering = slots.map(({ name, key, places }) => [name, key, places.length]);
  if (changed(root, numbering)) root.replaceChildren(...slots.map((slot) => clueField(store, slot, choose)));
  slots.forEach((slot, index) => {
    const label = /** @type {HTMLLabelElement} */ (root.children[index]);
    const caption = label.children[0],
      input = /** @type {HTMLInputElement} */ (label.control);
    const answer = answerOf(store.state, slot),
      { text = "", answer: meant } = store.state.clues[slot.key] ?? {};
    const stale = text && meant !== answer && !meant.includes(EMPTY);
    const wording = `${slotTitle(slot)}: ${answer.replaceAll(EMPTY, "·")}${stale ? ` (clue written for ${meant})` : ""}`;
    if (caption.textContent !== wording) caption.textContent = wording;
    if (input.value !== text) input.value = text;
    // This avoids scrollIntoView, which would also scroll the grid out of a narrow window.
    if (slot === current && !label.className && !root.contains(document.activeElement)) {
      root.scrollTop = label.offsetTop - root.offsetTop;
    }
    label.className = slot === current ? "current" : "";
  });
}

/**
 * @param {Store<State>} store
 * @param {Slot} slot
 * @param {(slot: Slot) => void} choose
 */
function clueField(store, slot, choose) {
  const input = element("input", { onfocus: () => choose(slot) });
  input.oninput = () => {
    const clue = { text: input.value, answer: answerOf(store.state, slot) };
    store.commit({ clues: { ...store.state.clues, [slot.key]: clue } }, slot.key);
  };
  return element("label", {}, element("span"), input);
}
