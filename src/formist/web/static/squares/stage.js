// What the stage shows: the squares or, while the form stays as it is, the trace or the race.

import { page, question } from "./form.js";

const VIEWS = ["results", "tracing", "racing"];
let shown = { view: "results", question: "" };

/** @param {string} view */
export const isShown = (view) => view === (shown.question === JSON.stringify(question()) ? shown.view : "results");

/** @param {string} view */
export function show(view) {
  shown = { view, question: JSON.stringify(question()) };
  page.draw();
}

export const scrollToStage = () => page.bringIntoView(page.all(".stage")[0]);

page.onDraw(() => {
  if (!isShown(shown.view)) shown.view = "results";
  for (const view of VIEWS) page.part(view).hidden = !isShown(view);
});
for (const button of page.all("[data-leave]")) {
  button.onclick = () => {
    page.stop();
    show("results");
    page.button(button.dataset.leave ?? "").focus();
  };
}
