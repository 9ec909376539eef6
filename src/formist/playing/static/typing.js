// Turns what is typed into the letters of cells.
//
// A phone's keyboard or an input method may rewrite its last word at any time, and names no keys. So one
// field gathers all that is typed until the solver moves, and each change writes the whole of it afresh.

import { element } from "./page.js";

/**
 * @typedef {object} KeyRules
 * @property {Record<string, string>} respelt What a character stands for, if that is not its capital.
 * @property {string[]} digraphs The pairs of letters that share a cell.
 */

// An empty field would report no Backspace.
const PADDING = " ";
const graphemes = new Intl.Segmenter();

/**
 * Text as the grid spells it.
 * @param {string} text
 * @param {KeyRules} rules
 */
export function spelt(text, rules) {
  const capitals = [...text.normalize()].map((key) => rules.respelt[key] ?? key.toUpperCase());
  return capitals.join("").normalize();
}

/**
 * The start of the text that one cell takes. Its answer decides only whether two letters that could share it do.
 * @param {string} text
 * @param {string} answer
 * @param {KeyRules} rules
 */
export function firstLetter(text, answer, rules) {
  const [{ segment }] = graphemes.segment(text);
  const letter = rules.digraphs.find((pair) => text.startsWith(pair)) ?? segment;
  return letter.startsWith(answer) && /^\p{L}/u.test(letter.slice(answer.length)) ? answer : letter;
}

/**
 * @param {(text: string, deleted: boolean) => void} write Takes all that was typed since `restart`.
 * @param {() => void} erase Is called for a Backspace when there is none of that left.
 */
export function typingField(write, erase) {
  const field = element("input", {
    autocapitalize: "characters",
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "next",
  });
  let typed = "";
  const restart = () => {
    typed = "";
    field.value = PADDING;
  };
  field.addEventListener("input", () => {
    const before = typed;
    typed = field.value.replace(PADDING, "");
    if (field.value || before) write(typed, typed !== before && before.startsWith(typed));
    else erase();
    if (!field.value) restart();
  });
  field.addEventListener("focus", () => field.setSelectionRange(field.value.length, field.value.length));
  restart();
  return { field, restart };
}
