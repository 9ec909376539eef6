// Starts a crossword: from a blank grid, or from one of a few grids that are designed around a theme.

import { changed, counted, element, newSeed, onSubmit } from "../shared/dom.js";
import { briefRequest, changeBrief } from "./brief.js";
import { fromDesign } from "./document.js";
import { choose, grid } from "./grid.js";
import * as model from "./model.js";
import { hasBlankGrid, page, tabs, view, words } from "./page.js";

/** @import { Crossword } from "./model.js" */
/** @import { State } from "./page.js" */
/** @import { Design } from "./replies.js" */
/** @import { Replies } from "../shared/replies.js" */

const { store } = page;
const designs = page.part("designs");
/** @type {number | null} The revision just after a design was picked. Until it changes, another of these may replace it. */
let picked = null;
const isUntouched = () => picked === store.revision;
/** @type {string[][] | null} The cells of the grid that the form for starting covers, while it is shown. */
let covered = null;

page.onDraw(() => {
  if (covered !== page.state.cells) covered = null; // A change to the grid, as by Undo, must be seen.
  const starting = covered !== null;
  page.part("starting").hidden = !starting;
  // The bans are those of the covered puzzle, and a new one starts with none.
  for (const id of ["tools", "board", "keys", "banning", "banned"]) page.part(id).hidden = starting;
  page.part("flipping").hidden ||= starting;
  page.part("beginning").hidden = starting || !hasBlankGrid(page.state);
  const missing = starting ? [] : leftOut(page.state);
  page.part("leaving").hidden = !missing.length;
  page.part("leaving").children[0].textContent = `${counted(missing.length, "word")} of yours left out`;
  page.part("left_out").textContent = missing.join(", ");
});
page.onSwitch(() => {
  covered = null;
});

/** @param {HTMLElement} [first] the control to focus */
function showStart(first) {
  covered = first ? page.state.cells : null;
  page.say();
  tabs[first ? "List" : "Words"].click();
  if (first) first.focus();
  else grid.focus();
}

/**
 * Opens a new crossword, and tells whether that happened.
 * @param {Crossword & Partial<State>} crossword
 * @param {string} done
 */
export function begin(crossword, done) {
  const shelved = !page.kind.isEmpty(page.state) && !isUntouched(),
    wasStarting = covered !== null;
  if (!store.start({ ...page.settings, ...crossword })) return false;
  if (wasStarting) tabs.Words.click();
  choose(view.slots[0], true);
  page.say(done + (shelved ? " Your earlier puzzle is under “Shelf…”." : ""));
  return true;
}

/**
 * @param {Crossword & Partial<State>} crossword
 * @param {string} done
 */
function pick(crossword, done) {
  const replaced = isUntouched() && store.key;
  if (!begin({ ...crossword, author: page.state.author }, done)) return;
  if (replaced) store.delete(replaced);
  picked = store.revision;
}

/**
 * @param {Crossword} crossword
 * @param {string} caption
 * @param {() => void} onclick
 */
function designButton(crossword, caption, onclick) {
  const cells = model.placesOf(crossword.cells).map((place) => {
    const letter = model.letterAt(crossword, place),
      block = letter === model.BLOCK;
    const className = block ? "block" : String(place) in crossword.suggested ? "" : "theme";
    return element("span", { className }, block ? "" : letter);
  });
  const thumbnail = element("span", { className: "thumbnail", ariaHidden: "true" }, ...cells);
  thumbnail.style.setProperty("--columns", String(crossword.cells[0].length));
  return element("button", { onclick }, caption, thumbnail);
}

/**
 * The button that opens one design.
 * @param {Design} design
 * @param {number} index
 * @param {Replies["crossword/design"]} reply
 * @param {{prefer: boolean, symmetry: string}} asked
 */
function offer(design, index, { entries, title }, { prefer, symmetry }) {
  const designed = fromDesign(
    design,
    entries.map(({ word }) => word),
  );
  const crossword = { ...designed, title, symmetry, entries, theme: entries.map(({ spelling }) => spelling) };
  const used = `${entries.length - leftOut(crossword).length} of your ${counted(entries.length, "word")}`;
  const caption = prefer ? `This grid has ${used}` : `Grid ${index + 1}: ${counted(design.words, "word")}`;
  const done = prefer
    ? `The grid has ${used}, in black. The fill is blue. “New” can design another.`
    : "The theme is in black, and the fill in blue. “New” shows the other grids.";
  return designButton(crossword, `${caption}, mean ${design.score.toFixed(1)}`, () => pick(crossword, done));
}

/** @param {AbortSignal} signal */
async function design(signal) {
  const asked = briefRequest();
  /** @param {Replies["crossword/design"]} reply */
  const show = (reply) => {
    for (const [index, each] of (reply.designs ?? []).entries()) {
      const old = designs.children[index];
      if (old && !changed(old, each.rows)) continue;
      const button = offer(each, index, reply, asked);
      changed(button, each.rows);
      if (old) old.replaceWith(button);
      else designs.append(button);
      if (!old && !index) button.scrollIntoView({ block: "nearest" });
    }
  };
  designs.replaceChildren();
  picked = null;
  const reply = await page.call("crossword/design", { ...words(), ban: [], ...asked, seed: newSeed() }, signal, show);
  show(reply);
  const [first] = /** @type {HTMLElement[]} */ ([...designs.children]);
  if (first) return asked.prefer ? first.click() : page.say("Pick a grid, or press “Design grids” for others.");
  if (reply.status === "finished") return page.complain("There is no grid for these words from this “Word list”.");
  page.say(`Stopped by ${reply.stop_reason}. A grid may exist: try again, or lower “Lowest score”.`);
}

/**
 * The words that the grid was designed around, but does not have.
 * @param {Crossword & Pick<State, "entries">} state
 */
function leftOut(state) {
  if (!state.entries.length) return [];
  const answers = model
    .slotsOf(state)
    .flatMap((slot) => [model.answerOf(state, slot), model.wholeAnswerOf(state, slot)]);
  return state.entries.filter(({ word }) => !answers.includes(word)).map(({ spelling }) => spelling);
}

page.startNew = () => showStart(page.input("height"));
for (const button of page.all("[data-start]")) {
  button.onclick = () => {
    changeBrief({ kind: button.dataset.start });
    showStart(page.part("theme"));
  };
}
page.button("back").onclick = () => {
  page.stop();
  showStart();
};
page.button("design").onclick = () => page.search("Designing…", design);
onSubmit(page.part("blank"), () => {
  const crossword = model.blank(page.input("height").valueAsNumber, page.input("width").valueAsNumber);
  begin({ ...crossword, author: page.state.author }, "A new grid.");
});
