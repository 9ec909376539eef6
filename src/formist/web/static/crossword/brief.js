// The form that asks for a design. It belongs to no puzzle yet, so it is stored apart from them.

import { packed, read, unpacked, write } from "../shared/shelf.js";
import { offerWordBox } from "../shared/word-box.js";
import { page, rules } from "./page.js";

/** @import { Page, SharedState } from "../shared/page.js" */

const KEY = "formist.brief";
const INITIAL = {
  /** Whether its words are `theme` entries, or `own` words of which some may be left out. */
  kind: "theme",
  theme: "",
  layout: /** @type {import("../shared/word-table.js").Layout} */ ({}),
  size: "15",
  style: "american",
  symmetry: "half-turn",
  max_words: "",
  auto_clues: true,
};
/** @typedef {typeof INITIAL} Brief */

const fields = /** @type {HTMLInputElement[]} */ (page.all("[data-brief]"));
const nameOf = (/** @type {HTMLInputElement} */ field) => /** @type {keyof Brief} */ (field.dataset.brief);

const stored = Object.entries(unpacked(read(KEY))?.state ?? {}).filter(
  ([name, value]) => value !== null && typeof value === typeof INITIAL[/** @type {keyof Brief} */ (name)],
);
let brief = { ...INITIAL, ...Object.fromEntries(stored) };

/** @param {Partial<Brief>} changes */
export function changeBrief(changes) {
  brief = { ...brief, ...changes };
  write(KEY, packed("", brief));
  page.draw();
}

for (const field of fields) {
  // A control that had its name from the start would be bound to the open puzzle.
  field.name = field.type === "radio" ? "design" : nameOf(field);
  field.oninput = () => changeBrief({ [nameOf(field)]: field.type === "checkbox" ? field.checked : field.value });
}

/** Formist's clues are English, and a constructor with a theme wants the whole list to fill from. */
const offersClues = () => brief.kind === "own" && ["", "en"].includes(page.state.language);

page.onDraw(() => {
  for (const field of fields) {
    const value = brief[nameOf(field)];
    if (["checkbox", "radio"].includes(field.type)) field.checked = value === true || value === field.value;
    else if (field.value !== value) field.value = String(value);
  }
  page.part("cluing").hidden = !offersClues();
});

/** What a word box needs of a page, but with the brief for its state. */
const holder = {
  all: page.all.bind(page),
  attempt: page.attempt.bind(page),
  onDraw: page.onDraw.bind(page),
  onSwitch: page.onSwitch.bind(page),
  say: page.say,
  controls: page.controls,
  store: { commit: changeBrief },
  get state() {
    return { ...brief, language: page.state.language };
  },
};
const box = offerWordBox(/** @type {Page<SharedState & Brief>} */ (/** @type {unknown} */ (holder)), {
  text: "theme",
  layout: "layout",
  roles: ["clue"],
});

/** The request for a design, but for its list. */
export const briefRequest = () => ({
  ...box.request(),
  ...rules(),
  size: brief.size,
  style: brief.style,
  symmetry: brief.symmetry,
  max_words: brief.max_words ? Number(brief.max_words) : null,
  prefer: brief.kind === "own",
  auto_clues: offersClues() && brief.auto_clues,
});
