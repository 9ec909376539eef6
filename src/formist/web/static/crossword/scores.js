// Bans words from one puzzle, and rescores or bans them in a personal list.

import { changed, element, isWord, listed, normalised, onSubmit } from "../shared/dom.js";
import { personalLists } from "../shared/personal.js";
import { findLists } from "../shared/word-lists.js";
import * as edits from "./edits.js";
import * as model from "./model.js";
import { advice, currentAnswer, page, view } from "./page.js";
import { replaceEntries } from "./refill.js";

const { store } = page;
const NEW_LIST = "my-scores";
const BANNED = -1; // This is under the lowest score that any search takes unless it is told to.
const [unwanted, rescored, score] = ["unwanted", "rescored", "score"].map((id) => page.input(id));
const candidates = page.select("candidates");

page.onDraw(() => {
  const { ban, personal } = page.state,
    name = personal.trim().toLowerCase();
  page.part("unmade").textContent =
    name && !personalLists.includes(name) ? `There is no list named ${name} yet. Rescoring a word makes it.` : "";
  const word = currentAnswer().includes(model.EMPTY) ? candidates.value : currentAnswer();
  if (changed(rescored, word) && document.activeElement !== rescored) rescored.value = word;
  if (changed(page.part("banned"), ban)) page.part("banned").replaceChildren(...ban.map(allowButton));
});

page.warnWhile(() => {
  const { state } = page,
    present = view.slots.map((slot) => model.answerOf(state, slot));
  const kept = page.searching ? [] : state.ban.filter((word) => present.includes(word));
  return [
    kept.length > 0 && `Banned, but still in the grid: ${listed(kept)}.`,
    Boolean(state.personal.trim()) &&
      page.words.min_score <= BANNED &&
      `A word that is banned for good scores ${BANNED}, so raise “Lowest score” to 0 to keep it out.`,
  ];
});

/** @param {string} word */
function allowButton(word) {
  const allow = () => {
    store.commit({ ban: page.state.ban.filter((other) => other !== word) });
    unwanted.focus();
  };
  return element("button", { ariaLabel: `Allow ${word} again`, onclick: allow }, `${word} ✕`);
}

/** @param {string} text */
function wordIn(text) {
  const word = normalised(text, page.state.language);
  if (!isWord(word) || word.length > 100) throw new Error(`'${text}' is not a word.`);
  return word;
}

/**
 * Takes a banned word out of the grid, but never a letter that another typed entry needs.
 * @param {string} word
 * @param {string} done
 */
function takeOut(word, done) {
  const { state } = page,
    holders = view.slots.filter((slot) => model.answerOf(state, slot) === word);
  if (holders.some(({ places }) => places.some((place) => model.isFromFill(state, String(place)))))
    return replaceEntries(holders, done);
  const own = edits.ownPlaces(state, holders);
  if (own.length) store.commit(edits.erased(state, own));
  page.say(done);
  if (view.slots.some((slot) => model.answerOf(page.state, slot) === word))
    page.complain(
      `${word} is banned, but typed entries cross all its letters. Tick “Refill typed letters too”, and “Refill”.`,
    );
}

/** @param {string} text */
const ban = (text) =>
  page.attempt(async () => {
    const word = wordIn(text);
    store.commit({ ban: [...new Set([...page.state.ban, word])] });
    unwanted.value = "";
    takeOut(word, `Banned ${word}.`);
  });

function listToWrite() {
  const { personal, list } = page.state;
  return personal.trim() || (personalLists.includes(list) ? list : NEW_LIST);
}

/** @param {string} personal the list that was written */
async function takeUp(personal) {
  await findLists();
  advice.forget();
  if (personal !== page.state.personal) store.commit({ personal });
  page.render();
}

/** @param {number} newScore */
const rescore = (newScore) =>
  page.attempt(async () => {
    const word = wordIn(rescored.value),
      request = { personal: listToWrite(), words: [word], score: Number.isNaN(newScore) ? null : newScore };
    const { name, created } = await page.call("personal-lists/score", request);
    await takeUp(name);
    const where = `your ${created ? "new " : ""}list ${name}, under “Personal list on top”`;
    if (newScore !== BANNED) return page.say(`${word} now scores ${newScore} in ${where}.`);
    takeOut(word, `${word} is banned in ${where}.`);
  });

const forget = () =>
  page.attempt(async () => {
    const word = wordIn(rescored.value),
      personal = listToWrite();
    if (!personalLists.includes(personal.toLowerCase()))
      throw new Error("Name a list under “Personal list on top” first.");
    const { name, removed } = await page.call("personal-lists/remove", { personal, words: [word] });
    await takeUp(name);
    page.say(`${word} ${removed.length ? "is no longer" : "was not"} in your list ${name}.`);
  });

candidates.onchange = () => {
  rescored.value = candidates.value;
};
page.button("reject").onclick = () => ban(candidates.value);
page.button("ban").onclick = () => ban(currentAnswer());
onSubmit(page.part("banning"), () => ban(unwanted.value));
onSubmit(page.part("rescoring"), () => rescore(score.valueAsNumber));
page.button("banish").onclick = () => rescore(BANNED);
page.button("forget").onclick = forget;
