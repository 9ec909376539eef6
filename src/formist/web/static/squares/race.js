// Races the search strategies on the form's problem, and charts their times.

import { counted, element } from "../shared/dom.js";
import { page, question } from "./form.js";
import { scrollToStage, show } from "./stage.js";

/** @import { Replies } from "../shared/replies.js" */
/** @import { Run } from "./replies.js" */

const SHORTEST = 1e-4; // A bar of this many seconds has no length.

/** @param {number} seconds */
const timeOf = (seconds) => (seconds < 1 ? `${Number((1000 * seconds).toPrecision(2))} ms` : `${seconds.toFixed(1)} s`);

/**
 * @param {Run} run
 * @param {number} longest
 */
function rowFor({ strategy, seconds, finished, found, nodes }, longest) {
  const bar = element("span", { className: finished ? "bar" : "bar unfinished" });
  const share = Math.log(seconds / SHORTEST) / Math.log(longest / SHORTEST);
  bar.style.width = `${100 * Math.max(0.01, share)}%`;
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, strategy),
    element("td", {}, bar, finished ? timeOf(seconds) : `stopped at ${timeOf(seconds)}`),
    element("td", {}, found.toLocaleString("en")),
    element("td", {}, nodes.toLocaleString("en")),
  );
}

/** @param {Replies["squares/race"]} reply */
function drawRace({ runs, remarks, limit, timeout }) {
  runs.sort(
    (a, b) => Number(b.finished) - Number(a.finished) || (a.finished ? a.seconds - b.seconds : b.found - a.found),
  );
  const longest = Math.max(timeout, ...runs.map(({ seconds }) => seconds));
  page.part("runs").replaceChildren(...runs.map((run) => rowFor(run, longest)));
  page.part("terms").textContent =
    `Each had ${counted(timeout, "second")} to find all the squares, or the first ${limit}. The bars are on a log ` +
    "scale. Each ran once, so a small difference means little.";
  const lines = [...runs.map(({ strategy, node }) => `${strategy}: a node is ${node}`), ...remarks];
  page.part("remarks").replaceChildren(...lines.map((line) => element("li", {}, line)));
}

page.button("race").onclick = () =>
  page.search(
    "Racing…",
    async (signal) => {
      const reply = await page.ask("squares/race", question(), signal, ({ done, total }) => {
        if (total) page.say(`Racing: ${done} of ${total} strategies have run…`);
      });
      drawRace(reply);
      show("racing");
      scrollToStage();
      const [first] = reply.runs;
      page.say(first?.finished ? `The quickest was ${first.strategy}.` : "No strategy finished in time.");
    },
    question,
  );
