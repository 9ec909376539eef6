// Searches whenever the form changes: for a few good squares, for their number, and for what comes closest if there is none.

import { counted, newSeed } from "../shared/dom.js";
import { nounOf, page, question } from "./form.js";
import { scrollToStage, show } from "./stage.js";

/** @import { Replies } from "../shared/replies.js" */
/** @import { Found } from "./form.js" */

const { store } = page;
const SETTLING = 300; // milliseconds without a change before the search starts again
const TYPED_SQUARES = 100; // Typed words all score alike, so a dozen would be an arbitrary choice.
const CLOSEST = 4;
/** @type {string | null} */
let asked = null;
let timer = 0;

/** What was found, if it answers the form as it now is. */
export const fresh = () => (page.state.found?.question === JSON.stringify(question()) ? page.state.found : null);
/** @param {Found | null} found */
const isFinished = (found) => Boolean(found?.complete && found.listed);

page.onDraw(() => {
  const now = JSON.stringify(question());
  // Work that was just opened is searched at once only if that is sure to be quick.
  if (asked !== now && (asked !== null || page.state.source === "typed")) {
    clearTimeout(timer);
    if (!fresh() || page.searching) timer = setTimeout(search, asked === null ? 0 : SETTLING);
  }
  asked = now;
});
page.onstop = () => clearTimeout(timer);
page.onSwitch(() => {
  asked = null;
});
page.warnWhile(() => fresh()?.notes ?? []);

/** @param {Found} found */
export function countText({ count = 0, complete, squares = [] }) {
  const { source, min_score } = page.state,
    noun = nounOf(page.state);
  const floor = Number(min_score) > 0 ? ` with a score of ${Number(min_score)} or more for each word` : " in this list";
  if (complete)
    return count ? counted(count, noun) : `There is no such ${noun}${source === "typed" ? " of these words" : floor}`;
  const least = Math.max(count, squares.length);
  if (page.searching) return `${counted(least, noun)} so far…`;
  return least ? `At least ${counted(least, noun)}: stopped early` : "Stopped early: none so far, but some may exist";
}

function search() {
  show("results");
  const request = question(),
    earlier = page.state.found;
  // A finished answer stays until another takes its place, since this search may fail or be stopped.
  const repeating = isFinished(fresh());
  return page.search("Searching…", async (signal) => {
    /** @type {Found} */
    let found = { question: JSON.stringify(request) };
    /** @param {Partial<Found>} news */
    const note = (news) => {
      if (signal.aborted) return;
      found = { ...found, ...news };
      if (!repeating || isFinished(found)) store.amend({ found });
    };
    /** @param {Replies["squares"] & {notes?: string[]}} reply */
    const list = ({ squares = [], status, notes, relaxed, rude }) =>
      note({ squares, listed: ["finished", "limit"].includes(status), notes, relaxed, rude });
    /** @param {Replies["squares"]} reply */
    const tally = ({ count, progress, status }) => note({ count, progress, complete: status === "finished" });
    await Promise.all([
      page.ask("squares", { ...request, limit: "text" in request ? TYPED_SQUARES : null }, signal, list).then(list),
      page.ask("squares", { ...request, count: true }, signal, tally).then(tally),
    ]).catch((error) => {
      if (!signal.aborted && !found.squares?.length) store.amend({ found: earlier });
      throw error;
    });
    if (found.complete && !found.count) await findClosest(request, signal, note);
    page.say(isFinished(found) ? `Finished. ${countText(found)}.` : "Stopped before the search finished.");
  });
}

/**
 * @param {ReturnType<typeof question>} request
 * @param {AbortSignal} signal
 * @param {(news: Partial<Found>) => void} note
 */
function findClosest(request, signal, note) {
  page.say("There is none. Looking for what comes closest…");
  const few = { ...request, limit: CLOSEST };
  return Promise.all([
    page.ask("squares/rarer", few, signal).then((rarer) => note({ rarer })),
    page.ask("squares", { ...few, missing: 1 }, signal).then((near) => note({ near })),
  ]);
}

page.button("search").onclick = () => {
  search();
  scrollToStage();
};
page.button("random").onclick = () =>
  page.search(
    "Drawing one…",
    async (signal) => {
      const { squares = [] } = await page.ask("squares", { ...question(), sample: 1, seed: newSeed() }, signal),
        found = fresh();
      if (!squares.length) return page.complain(`Every ${nounOf(page.state)} here has a rude or unpleasant word.`);
      if (found) store.amend({ found: { ...found, drawn: squares[0] } });
      page.say("The first was drawn at random.");
      page.part("found").scrollTop = 0;
    },
    question,
  );
