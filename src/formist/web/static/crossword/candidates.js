// The words for the current slot: its candidates, and those that are looked up.

import { counted, onPick, onSubmit, setDisabled, setItems, setOptions } from "../shared/dom.js";
import { CandidateList } from "./candidate-list.js";
import { enter, grid, standingOf } from "./grid.js";
import * as model from "./model.js";
import { advice, currentAnswer, page, view, words } from "./page.js";

/** @import { Scored } from "../shared/replies.js" */

const [candidates, found] = [page.select("candidates"), page.select("found")];
const list = new CandidateList(candidates, page.part("choosing"), () => page.draw());
const QUERIES = ["pattern", "regex", "anagram"];

/** @param {Scored[]} scored */
const optionsOf = (scored) => scored.map(([word, score]) => [word, `${word} · ${score}`]);
/** The slot's own entry is not a candidate if the list lacks it. */
const offered = () => (advice.fitting?.unlisted ? [] : (advice.fitting?.candidates ?? []));

page.onDraw(() => {
  const { slot } = view,
    { fitting, obstacles } = advice;
  page.part("slot").textContent = slot
    ? `${model.slotTitle(slot)}, ${counted(slot.places.length, "cell")}`
    : "No slot here";
  drawVerdict();
  page.part("fitting").textContent = fittingText();
  candidates.ariaBusy = String(Boolean(slot && !fitting));
  // The old words stay until the new ones arrive, so that the list does not flicker at each keystroke.
  if (fitting || !slot) {
    list.show(fitting, offered(), advice.proofs);
    setDisabled([page.button("use"), page.button("reject")], !candidates.length, () => candidates.focus());
  }
  page.part("proved").textContent = provedText();
  page.button("insert").disabled = !found.length;
  setItems(page.part("problems"), fitting?.error ? [fitting.error.message] : obstacles.map(({ reason }) => reason));
});

page.warnWhile(() => advice.notes);

function provedText() {
  const { fitting, proofs } = advice;
  if (!offered().length || fitting?.alone) return "";
  if (!proofs) return "Finding which lead to a fill…";
  const ending = { running: "…", stopped: "; the rest are not known" }[proofs.status] ?? "";
  const [fills, ends] = [proofs.fillable.length, proofs.dead.length];
  return `✓ ${fills} ${fills === 1 ? "leads" : "lead"} to a fill, ✕ ${counted(ends, "dead end")}${ending}`;
}

function drawVerdict() {
  const { slot } = view,
    answer = currentAnswer();
  const { score, objection, flaw } = advice.verdicts.get(answer) ?? {},
    verdict = page.part("verdict");
  verdict.className = slot ? standingOf(slot) : "";
  const scored = score === undefined ? "" : `${answer} scores ${score}${verdict.className ? ", which is weak" : ""}.`;
  verdict.textContent = objection || flaw ? `${objection ?? flaw}.` : scored;
  setDisabled([page.button("ban")], answer.includes(model.EMPTY), () => grid.focus());
}

function fittingText() {
  const { count = 0, alone, candidates, unlisted } = advice.fitting ?? {};
  if (!candidates) return view.slot && !advice.fitting ? "Candidates: looking…" : "Candidates";
  if (unlisted) return "Candidates: none with these crossings";
  if (alone && count)
    return `Candidates: none with the rest of the grid; ${count.toLocaleString("en")} for this slot alone`;
  return `Candidates: ${count > candidates.length ? "the best of " : ""}${counted(count, "word")}`;
}

/** @param {string} word */
const use = (word) =>
  page.attempt(async () => {
    if (!word) return;
    enter(word, true);
    grid.moveTo(grid.cursor);
  });
const useCandidate = () => advice.fitting && use(candidates.value);

let looking = new AbortController();

// A look-up is brief, and must not cancel a fill that is running.
const lookUp = () =>
  page.attempt(async () => {
    looking.abort();
    looking = new AbortController();
    const query = Object.fromEntries(QUERIES.map((id) => [id, page.input(id).value.trim() || null]));
    if (!Object.values(query).some(Boolean))
      throw new Error("Type a “Pattern”, a “Regular expression” or an “Anagram”.");
    const { words: scored, count } = await page.call("lists/look-up", { ...query, ...words() }, looking.signal);
    setOptions(found, optionsOf(scored));
    page.part("tally").textContent = `Words found: ${count}${count > scored.length ? ` (top ${scored.length})` : ""}`;
    page.say(`Found ${counted(count, "word")}.`);
    page.draw();
  });

page.button("use").onclick = useCandidate;
onPick(candidates, useCandidate);
page.button("insert").onclick = () => use(found.value);
onPick(found, () => use(found.value));
onSubmit(page.part("looking"), lookUp);
page.button("borrow").onclick = () => {
  if (!view.slot) return page.complain("The yellow cell is in no slot.");
  page.input("pattern").value = model.answerOf({ ...page.state, suggested: {} }, view.slot);
  lookUp();
};
