// Steps through the plain search for squares: the words placed, the prefix asked for, and the trie's words.

import { capitalised, counted, element, keysOf, lettersOf } from "../shared/dom.js";
import { GridView } from "../shared/grid.js";
import { page, question } from "./form.js";
import { isShown, scrollToStage, show } from "./stage.js";

/** @import { Replies } from "../shared/replies.js" */
/** @import { Step } from "./replies.js" */

/** @type {Replies["squares/trace"] | null} */
let trace = null;
const slider = page.input("step");
const grid = new GridView(page.part("traced"), { move: () => page.draw() });

page.onDraw(() => {
  if (!trace || !isShown("tracing")) return;
  const { steps, lines } = trace,
    at = slider.valueAsNumber;
  page.part("position").textContent = `Step ${at + 1} of ${steps.length.toLocaleString("en")}`;
  page.part("story").textContent = `${capitalised(steps[at].text)}.`;
  // The line that tells of a cut has no grid of its own.
  const shown = steps.slice(0, steps[at].kind === "cut" ? at : at + 1),
    step = shown[shown.length - 1];
  const depth = step.placed.length - (step.kind === "prefix" ? 0 : 1);
  const asking = shown.findLast(({ kind, placed }) => kind === "prefix" && placed.length === depth) ?? step;
  drawGrid(step, lines, depth, lettersOf(asking.prefix));
  drawOffered(asking, step.placed[depth]);
});

/**
 * @param {Step} step
 * @param {number[][][][]} lines for each word in turn, the places of each of its letters
 * @param {number} depth which of the lines is being filled
 * @param {string[]} prefix
 */
function drawGrid({ placed, kind }, lines, depth, prefix) {
  /** @type {Record<string, string>} */
  const letters = {};
  const words = [...placed.slice(0, depth).map(lettersOf), placed[depth] ? lettersOf(placed[depth]) : prefix];
  for (const [line, word] of words.entries())
    for (const [index, letter] of word.entries())
      for (const place of lines[line][index]) letters[String(place)] = letter;
  const own = ownCells(lines[depth]),
    [line, start] = [keysOf(own), keysOf(own.slice(0, prefix.length))];
  const [height, width] = [0, 1].map((axis) => Math.max(...lines.flat(2).map((place) => place[axis])) + 1);
  const typed = (question().rows ?? []).map(lettersOf);
  grid.draw(height, width, ([row, column]) => {
    const at = `${row},${column}`,
      inLine = line.has(at);
    const layerRow = page.state.kind === "cube" ? row % width : row;
    const marks = {
      diagonal: layerRow === column,
      "bar-below": page.state.kind === "cube" && layerRow === width - 1 && row < height - 1,
      key: kind === "square",
      slot: inLine,
      prefix: start.has(at),
      dead: inLine && kind === "dead end",
    };
    return { text: letters[at] ?? typed[row]?.[column].replace(".", "") ?? "", marks };
  });
}

/**
 * A letter of a symmetric square has several places. The line itself is the row that has one for every letter.
 * @param {number[][][]} line
 */
function ownCells(line) {
  const rows = line[0].map(([row]) => row),
    has = (/** @type {number[][]} */ places, /** @type {number[]} */ place) => keysOf(places).has(String(place));
  const row = rows.find((each) => line.every((places, column) => has(places, [each, column])));
  return line.map((places, column) => (row === undefined ? places[0] : [row, column]));
}

/**
 * @param {Step} asking the step that asked the trie
 * @param {string} [current] the word being tried
 */
function drawOffered({ prefix, words, count }, current = "") {
  page.part("asked").textContent = `The trie has ${counted(count, "word")}${prefix && ` for ${prefix}`}`;
  const tried = current && !words.includes(current) ? words.length : words.indexOf(current);
  const items = words.map((word, index) =>
    element(
      "li",
      { className: index < tried ? "tried" : "", ariaCurrent: index === tried ? "true" : null },
      element("mark", {}, prefix),
      word.slice(prefix.length),
    ),
  );
  if (count > words.length) items.push(element("li", {}, `and ${(count - words.length).toLocaleString("en")} more`));
  page.part("offered").replaceChildren(...items);
}

/** @param {number} at */
function stepTo(at) {
  slider.value = String(at);
  page.say();
  page.draw();
}

page.button("trace").onclick = () =>
  page.search(
    "Following the search…",
    async (signal) => {
      const reply = await page.ask("squares/trace", question(), signal);
      if (!reply.steps.length) return page.complain("There are no steps to follow: no word fits this “Size”.");
      trace = reply;
      slider.max = String(reply.steps.length - 1);
      stepTo(0);
      show("tracing");
      scrollToStage();
      page.button("later").focus();
    },
    question,
  );
slider.oninput = () => stepTo(slider.valueAsNumber);
page.button("earlier").onclick = () => stepTo(slider.valueAsNumber - 1);
page.button("later").onclick = () => stepTo(slider.valueAsNumber + 1);
page.button("skip").onclick = () => {
  const next = trace?.steps.findIndex(({ kind }, at) => kind === "square" && at > slider.valueAsNumber) ?? -1;
  if (next < 0) page.say("No later step of this trace completes a square.");
  else stepTo(next);
};
