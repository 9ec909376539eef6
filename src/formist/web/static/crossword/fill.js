// Fills the whole grid, and polishes its fill.

import { newSeed, rowOf, setDisabled } from "../shared/dom.js";
import { suggestions, toDocument } from "./document.js";
import { fillKept } from "./edits.js";
import { grid } from "./grid.js";
import * as model from "./model.js";
import { advice, basis, page, request, view, words } from "./page.js";

/** @import { Filled, Polishing } from "./replies.js" */

const { store } = page;
const MOST_SHOWN = 100;
/** The fills that "Try another" must not come back to, and the request that they answer. */
let shown = { from: "", fills: /** @type {string[][]} */ ([]) };

page.onDraw(() => {
  const buttons = ["another", "keep", "clear"].map((id) => page.button(id));
  setDisabled(buttons, !Object.keys(page.state.suggested).length, () => grid.focus());
});

function requireEmptyCell() {
  if (!page.state.cells.flat().includes(model.EMPTY))
    throw new Error("Every letter is typed or kept. Select some cells, and press “Refill”.");
}

/** @param {Filled} reply one that has no fill */
function explain({ status, stop_reason, obstacles }) {
  if (status !== "finished")
    return page.say(`Stopped by ${stop_reason}. A fill may exist: add blocks, or lower “Lowest score”.`);
  if (obstacles.length) advice.obstacles = obstacles;
  const start = "There is no fill with these letters from this “Word list” at its “Lowest score”";
  if (obstacles.length) return page.complain(`${start}: ${obstacles[0].reason}.`);
  // No cause was found, so the rules are named only as conditions.
  const { no_dupes, max_shared_substring } = page.state,
    rules = [no_dupes && "“No dupes”", max_shared_substring && "“Most letters in common”"].filter(Boolean);
  page.complain(`${start}.${rules.length ? ` The search kept to ${rules.join(" and ")}.` : ""}`);
}

/** The fills of this grid that the constructor has seen, with the present one. */
function shownFills() {
  const from = JSON.stringify(request()),
    rows = model.withFill(page.state).map(rowOf);
  const earlier = from === shown.from ? shown.fills.filter((fill) => String(fill) !== String(rows)) : [];
  shown = { from, fills: [...earlier, rows].slice(-MOST_SHOWN) };
  return shown.fills;
}

/** @param {boolean} another */
const fill = (another) =>
  page.search(
    "Filling…",
    async (signal) => {
      requireEmptyCell();
      const novelty = another ? { seed: newSeed(), shown: shownFills() } : {};
      const reply = await page.call("crossword/fill", { ...request(), ...novelty }, signal);
      if (another && !reply.fill && reply.status === "finished" && !reply.obstacles.length)
        return page.say("There is no other fill with these letters. “Undo” goes back through those that you saw.");
      if (!reply.fill) return explain(reply);
      store.commit({ suggested: suggestions(page.state.cells, reply.fill.rows) });
      page.say(`Filled; mean score ${reply.fill.score.toFixed(1)}. Blue letters change at the next fill.`);
    },
    request,
  );

/**
 * The weakest entry and the mean of the fill that is shown, or null if that is no whole and allowed fill.
 * @param {AbortSignal} signal
 */
async function presentWorth(signal) {
  const { state } = page,
    { slots } = view;
  const chosen = slots.filter((slot) => !model.isTyped(state, slot)).map(({ name }) => name);
  const { scores, findings, mean_score } = await page.call(
    "crossword/check",
    { crossword: toDocument(state), ...words() },
    signal,
  );
  const faults = ["empty", "unlisted", "repeat", ...(state.no_dupes ? ["dupe"] : [])];
  if (findings.some(({ kind, slots }) => faults.includes(kind) && slots.some((name) => chosen.includes(name))))
    return null;
  return { floor: Math.min(...chosen.map((name) => scores[name])), mean: mean_score ?? 0 };
}

/** @param {Polishing} polishing */
const worthText = ({ floor, mean, floor_proved }) =>
  `${floor === null ? "" : `weakest entry ${floor}${floor_proved ? " (the best possible)" : ""}, `}mean ${mean.toFixed(1)}`;

/** @param {AbortSignal} signal */
async function polish(signal) {
  requireEmptyCell();
  const asked = request(),
    from = JSON.stringify(basis()),
    present = await presentWorth(signal);
  let best = /** @type {Polishing | null} */ (null);
  /** @param {{polishing: Polishing | null}} news */
  const note = ({ polishing }) => {
    best = polishing;
    if (best) page.say(`Polishing, ${Math.round(100 * best.progress)}% done: ${worthText(best)}. “Stop” keeps this.`);
  };
  try {
    const reply = await page.call("crossword/polish", { ...asked, polish: Number(page.state.polish) }, signal, note);
    if (!reply.fill) return explain(reply);
    best = reply.polishing;
  } catch (error) {
    // Stop keeps the best so far. An edit or another search does not.
    if (!signal.aborted || page.searching || JSON.stringify(basis()) !== from) throw error;
  }
  if (!best) return;
  const gain = present && ((best.floor ?? present.floor) - present.floor || best.mean - present.mean);
  if (gain !== null && gain < 1e-9) return page.say("Polishing found no better fill. More “Seconds to polish” may.");
  const ending = signal.aborted ? "Stopped early, with" : "Polished:";
  store.commit({ suggested: suggestions(page.state.cells, best.rows) });
  page.say(`${ending} ${worthText(best)}.`);
}

page.button("fill").onclick = () => fill(false);
page.button("another").onclick = () => fill(true);
page.button("polish").onclick = () => page.search("Polishing…", polish, basis);
page.button("keep").onclick = () => store.commit(fillKept(page.state));
page.button("clear").onclick = () => store.commit({ suggested: {} });
