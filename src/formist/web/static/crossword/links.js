// Links the current slot to those in which its answer goes on, so that one clue serves them all.

import { onSubmit, setDisabled, setOptions } from "../shared/dom.js";
import { relinked } from "./edits.js";
import * as model from "./model.js";
import { page, tabs, view } from "./page.js";

const menu = page.select("sequel");
const first = () => view.slot && (model.linkStart(page.state, view.slot) ?? view.slot);

page.onDraw(() => {
  if (tabs.Clues.ariaSelected !== "true") return;
  const { state } = page,
    slot = first(),
    parts = slot ? model.linked(state, slot) : [];
  page.part("chain").textContent = `${parts.map(model.slotTitle).join(", ") || "The answer"} goes on in`;
  const others = view.slots.filter((each) => slot && !parts.includes(each));
  setOptions(
    menu,
    others.map((each) => [each.key, `${model.slotTitle(each)}: ${model.dotted(model.answerOf(state, each))}`]),
  );
  page.button("link").disabled = !others.length;
  setDisabled([page.button("unlink")], !(slot && slot.key in state.links), () => menu.focus());
});

onSubmit(page.part("linking"), () => {
  const slot = first(),
    next = view.slots.find(({ key }) => key === menu.value);
  if (!slot || !next) return;
  page.store.commit(relinked(page.state, slot, [...model.linked(page.state, slot).slice(1), next]));
  page.say(`The clue of ${model.slotTitle(slot)} is now for ${model.dotted(model.wholeAnswerOf(page.state, slot))}.`);
});
page.button("unlink").onclick = () => {
  const slot = first();
  if (slot) page.store.commit(relinked(page.state, slot, []));
};
