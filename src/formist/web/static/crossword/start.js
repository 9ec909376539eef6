// Starts a crossword: from a blank grid, or from one of a few grids that are designed around a theme.

import { counted, element, linesOf, newSeed, onSubmit } from "../shared/dom.js";
import { packed, read, unpacked, write } from "../shared/shelf.js";
import { fromDesign } from "./document.js";
import { grid } from "./grid.js";
import * as model from "./model.js";
import { hasBlankGrid, page, tabs, words } from "./page.js";

/** @import { Crossword } from "./model.js" */
/** @import { Design } from "./replies.js" */
/** @import { Replies } from "../shared/replies.js" */

const { store } = page;
const designs = page.part("designs");
/** @type {unknown} The state just after a design was picked. Until it changes, another of these may replace it. */
let picked = null;
/** @type {string[][] | null} The cells of the grid that the form for starting covers, while it is shown. */
let covered = null;

// The form that asks for a design belongs to no puzzle yet, so it is stored apart from them.
const BRIEF = "formist.brief";
const fields = Object.fromEntries(["theme", "size", "style", "max_words"].map((id) => [id, page.input(id)]));
const values = () => Object.fromEntries(Object.entries(fields).map(([id, { value }]) => [id, value]));
for (const [id, value] of Object.entries(unpacked(read(BRIEF))?.state ?? {}))
  if (id in fields) fields[id].value = String(value);
for (const field of Object.values(fields)) field.oninput = () => write(BRIEF, packed("", values()));

page.onDraw(() => {
  if (covered !== page.state.cells) covered = null; // A change to the grid, as by Undo, must be seen.
  const starting = covered !== null;
  page.part("starting").hidden = !starting;
  for (const id of ["tools", "board", "keys"]) page.part(id).hidden = starting;
  page.part("flipping").hidden ||= starting;
  page.part("beginning").hidden = starting || !hasBlankGrid(page.state);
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
 * @param {Crossword & {theme?: string[]}} crossword
 * @param {string} done
 */
export function begin(crossword, done) {
  const shelved = !page.kind.isEmpty(page.state) && page.state !== picked,
    wasStarting = covered !== null;
  if (!store.start({ ...page.settings, ...crossword })) return false;
  if (wasStarting) tabs.Words.click();
  grid.moveTo([0, 0]);
  page.say(done + (shelved ? " Your earlier puzzle is under “Shelf…”." : ""));
  return true;
}

/**
 * @param {Crossword} crossword
 * @param {string[]} theme
 */
function pick(crossword, theme) {
  const replaced = page.state === picked && store.key,
    done = "The theme is in black, and the fill in blue. “New” shows the other grids.";
  if (!begin({ ...crossword, theme, author: page.state.author }, done)) return;
  if (replaced) store.delete(replaced);
  picked = page.state;
}

/**
 * @param {Design} design
 * @param {string[]} theme as the grid spells it
 * @param {string[]} typed
 * @param {number} number
 */
function designButton({ rows, words, score }, theme, typed, number) {
  const crossword = fromDesign(rows, theme);
  const cells = model.placesOf(crossword.cells).map((place) => {
    const letter = model.letterAt(crossword, place),
      block = letter === model.BLOCK;
    const className = block ? "block" : String(place) in crossword.suggested ? "" : "theme";
    return element("span", { className }, block ? "" : letter);
  });
  const thumbnail = element("span", { className: "thumbnail", ariaHidden: "true" }, ...cells);
  thumbnail.style.setProperty("--columns", String(crossword.cells[0].length));
  const caption = `Grid ${number}: ${counted(words, "word")}, mean ${score.toFixed(1)}`;
  return element("button", { onclick: () => pick(crossword, typed) }, caption, thumbnail);
}

/** @param {AbortSignal} signal */
async function design(signal) {
  const { theme, size, style, max_words } = values(),
    brief = { theme: linesOf(theme), size, style, max_words: max_words ? Number(max_words) : null };
  const asked = { ...brief, no_dupes: page.state.no_dupes };
  /** @param {Replies["crossword/design"]} reply */
  const show = ({ designs: found = [], theme }) => {
    const known = designs.childElementCount;
    designs.append(
      ...found.slice(known).map((each, index) => designButton(each, theme, asked.theme, known + index + 1)),
    );
  };
  designs.replaceChildren();
  picked = null;
  const reply = await page.call("crossword/design", { ...asked, ...words(), seed: newSeed() }, signal, show);
  show(reply);
  if (reply.designs.length) return page.say("Pick a grid, or press “Design grids” for others.");
  if (reply.status === "finished") return page.complain("There is no grid for this theme from this “Word list”.");
  page.say(`Stopped by ${reply.stop_reason}. A grid may exist: try again, or lower “Lowest score”.`);
}

page.startNew = () => showStart(page.input("height"));
page.button("themed").onclick = () => showStart(page.part("theme"));
page.button("back").onclick = () => {
  page.stop();
  showStart();
};
page.button("design").onclick = () => page.search("Designing…", design);
onSubmit(page.part("blank"), () => {
  const crossword = model.blank(page.input("height").valueAsNumber, page.input("width").valueAsNumber);
  begin({ ...crossword, author: page.state.author }, "A new grid.");
});
