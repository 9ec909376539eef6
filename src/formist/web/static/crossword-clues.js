// The list of clues.

import { answerOf, EMPTY } from "./crossword-model.js";
import { element } from "./dom.js";

export const slotTitle = ({ number, way }) => `${number} ${way === "A" ? "Across" : "Down"}`;

export function drawClues(root, store, slots, current, choose) {
  const shape = slots.map(({ name, key, places }) => name + key + places.length).join();
  if (root.shape !== shape) root.replaceChildren(...slots.map((slot) => clueField(store, slot, choose)));
  root.shape = shape;
  slots.forEach((slot, index) => {
    const label = root.children[index], [caption, input] = label.children;
    const answer = answerOf(store.state, slot), { text = "", answer: meant } = store.state.clues[slot.key] ?? {};
    const stale = text && meant !== answer && !meant.includes(EMPTY);
    const wording = `${slotTitle(slot)}: ${answer.replaceAll(EMPTY, "·")}${stale ? ` (clue written for ${meant})` : ""}`;
    if (caption.textContent !== wording) caption.textContent = wording;
    if (input.value !== text) input.value = text;
    // Not scrollIntoView, which would scroll the grid out of a narrow window.
    if (slot === current && !label.className && !root.contains(document.activeElement)) {
      root.scrollTop = label.offsetTop - root.offsetTop;
    }
    label.className = slot === current ? "current" : "";
  });
}

function clueField(store, slot, choose) {
  const input = element("input", { onfocus: () => choose(slot) });
  input.oninput = () => {
    const clue = { text: input.value, answer: answerOf(store.state, slot) };
    store.commit({ clues: { ...store.state.clues, [slot.key]: clue } }, slot.key);
  };
  return element("label", {}, element("span"), input);
}
