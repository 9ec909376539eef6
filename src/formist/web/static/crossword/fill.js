// Fills the whole grid, and polishes its fill.

import { newSeed, setDisabled } from "../shared/dom.js";
import { suggestions, toDocument } from "./document.js";
import { fillKept } from "./edits.js";
import { grid } from "./grid.js";
import * as model from "./model.js";
import { advice, basis, page, request, view, words } from "./page.js";

/** @import { Filled, Polishing } from "./replies.js" */

const { store } = page;
const UNLISTED_SCORE = 50; // A search counts a typed entry that the list lacks as this.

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
  const rule = page.state.no_dupes ? ", under “No dupes”" : "";
  page.complain(`There is no fill with these letters from this “Word list” at its “Lowest score”${rule}.`);
}

/** @param {number | null} seed */
const fill = (seed) =>
  page.search(
    "Filling…",
    async (signal) => {
      requireEmptyCell();
      const reply = await page.call("crossword/fill", { ...request(), seed }, signal);
      if (!reply.fill) return explain(reply);
      const suggested = suggestions(page.state.cells, reply.fill.rows);
      if (seed !== null && Object.keys(suggested).every((key) => suggested[key] === page.state.suggested[key]))
        return page.say("The search came to the same fill. Try again, or ban one of its words.");
      store.commit({ suggested });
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
  const { scores, findings } = await page.call("crossword/check", { crossword: toDocument(state), ...words() }, signal);
  const faults = ["empty", "unlisted", "repeat", ...(state.no_dupes ? ["dupe"] : [])];
  if (findings.some(({ kind, slots }) => faults.includes(kind) && slots.some((name) => chosen.includes(name))))
    return null;
  const total = slots.reduce((sum, { name }) => sum + (scores[name] ?? UNLISTED_SCORE), 0);
  return { floor: Math.min(...chosen.map((name) => scores[name])), mean: total / slots.length };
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

page.button("fill").onclick = () => fill(null);
page.button("another").onclick = () => fill(newSeed());
page.button("polish").onclick = () => page.search("Polishing…", polish, basis);
page.button("keep").onclick = () => store.commit(fillKept(page.state));
page.button("clear").onclick = () => store.commit({ suggested: {} });
