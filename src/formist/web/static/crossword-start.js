// Starts a crossword: from a blank grid, or from one of a few grids that are designed around a theme.

import { fromDesign } from "./crossword-document.js";
import { grid } from "./crossword-grid.js";
import * as model from "./crossword-model.js";
import { hasBlankGrid, page, phrases, words } from "./crossword-page.js";
import { counted, element, newSeed, onSubmit } from "./dom.js";

/** @import { Crossword } from "./crossword-model.js" */
/** @import { Design, Replies } from "./replies.js" */

const { store } = page;
const designs = page.part("designs");
let starting = false;
/** @type {Crossword | null} The design that was picked last. Another may replace it until it is edited. */
let picked = null;

page.onDraw(() => {
  page.part("starting").hidden = !starting;
  for (const id of ["tools", "board", "keys"]) page.part(id).hidden = starting;
  page.part("flipping").hidden ||= starting;
  page.part("beginning").hidden = starting || !hasBlankGrid(page.state);
});
page.onSwitch(() => {
  starting = false;
});

/** @param {HTMLElement} [first] the control to focus */
function showStart(first) {
  starting = Boolean(first);
  page.say();
  page.draw();
  if (first) first.focus();
  else grid.focus();
}

/**
 * Opens a new crossword, and tells whether that happened.
 * @param {Crossword} crossword
 * @param {string} done
 */
export function begin(crossword, done) {
  const shelved = !page.kind.isEmpty(page.state);
  if (!store.start({ ...page.settings, ...crossword })) return false;
  grid.moveTo([0, 0]);
  page.say(done + (shelved ? " Your earlier puzzle is under “Shelf…”." : ""));
  return true;
}

/** @param {Crossword} crossword */
function pick(crossword) {
  const { state } = page,
    untouched = state.cells === picked?.cells && state.suggested === picked.suggested && state.clues === picked.clues;
  const done = "The theme is in black, and the fill in blue. “New” shows the other grids.";
  picked = crossword;
  if (!untouched) return begin({ ...crossword, author: state.author }, done);
  page.stop();
  store.commit({ cells: crossword.cells, suggested: crossword.suggested, clues: crossword.clues });
  showStart();
  page.say(done);
}

/**
 * @param {Design} design
 * @param {string[]} theme
 * @param {number} number
 */
function designButton({ rows, words, score }, theme, number) {
  const crossword = fromDesign(rows, theme);
  const cells = model.placesOf(crossword.cells).map((place) => {
    const letter = model.letterAt(crossword, place),
      block = letter === model.BLOCK;
    const className = block ? "block" : String(place) in crossword.suggested ? "" : "theme";
    return element("span", { className }, block ? "" : letter);
  });
  const thumbnail = element("span", { className: "thumbnail", ariaHidden: "true" }, ...cells);
  thumbnail.style.setProperty("--columns", String(crossword.cells[0].length));
  const caption = `Grid ${number}: ${counted(words, "word")}, mean score ${score.toFixed(1)}`;
  return element("button", { onclick: () => pick(crossword) }, caption, thumbnail);
}

/** @param {AbortSignal} signal */
async function design(signal) {
  const { size, style, max_words, no_dupes } = page.state;
  const brief = { theme: phrases(), size, style, max_words: max_words ? Number(max_words) : null, no_dupes };
  /** @param {Replies["crossword/design"]} reply */
  const show = ({ designs: found = [], theme }) => {
    const known = designs.childElementCount;
    designs.append(...found.slice(known).map((each, index) => designButton(each, theme, known + index + 1)));
  };
  designs.replaceChildren();
  const reply = await page.call("crossword/design", { ...brief, ...words(), seed: newSeed() }, signal, show);
  show(reply);
  if (reply.designs.length) return page.say("Pick a grid, or press “Design grids” for others.");
  if (reply.status === "finished") return page.complain("There is no grid for this theme from this “Word list”.");
  page.say(`Stopped by ${reply.stop_reason}. A grid may exist: try again, or lower “Lowest score”.`);
}

page.startNew = () => showStart(page.input("height"));
page.button("themed").onclick = () => showStart(page.all('[name="theme"]')[0]);
page.button("back").onclick = () => {
  page.stop();
  showStart();
};
page.button("design").onclick = () => page.search("Designing…", design);
onSubmit(page.part("blank"), () => {
  const crossword = model.blank(page.input("height").valueAsNumber, page.input("width").valueAsNumber);
  begin({ ...crossword, author: page.state.author }, "A new grid.");
});
