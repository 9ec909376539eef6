// The list of a slot's candidates, which its proofs mark and reorder.

/** @import { Scored } from "../shared/replies.js" */
/** @import { Proofs } from "./replies.js" */

/** In the order in which they are listed. */
const MARKS = { fillable: " ✓", unproved: "", dead: " ✕ dead end" };
const RANKS = Object.keys(MARKS);

export class CandidateList {
  /** @type {unknown} */
  #source;
  /** Whether the user has chosen one of these words, which then stays chosen wherever it moves. */
  #chosen = false;

  /**
   * @param {HTMLSelectElement} select
   * @param {HTMLElement} zone no word moves while this has the pointer or the keyboard
   * @param {() => void} redraw
   */
  constructor(select, zone, redraw) {
    this.select = select;
    this.zone = zone;
    for (const event of ["pointerleave", "focusout"]) zone.addEventListener(event, () => setTimeout(redraw));
    for (const event of ["change", "click"])
      select.addEventListener(event, () => {
        this.#chosen = true;
      });
  }

  /**
   * @param {unknown} source the reply that the words came in
   * @param {Scored[]} offered
   * @param {Proofs | null} proofs they may add words from further down the list
   */
  show(source, offered, proofs) {
    const { select } = this,
      isNew = source !== this.#source;
    const [fillable, dead] = [new Map(proofs?.fillable), new Set(proofs?.dead)];
    const scores = new Map([...offered, ...fillable]);
    /** @param {string} word */
    const kindOf = (word) => (fillable.has(word) ? "fillable" : dead.has(word) ? "dead" : "unproved");
    const isHeld = !isNew && this.zone.matches(":hover, :focus-within");
    const shown = [...select.options].map(({ value }) => value).filter((word) => scores.has(word));
    const words = isHeld
      ? [...new Set([...shown, ...scores.keys()])]
      : [...scores.keys()].sort((one, other) => RANKS.indexOf(kindOf(one)) - RANKS.indexOf(kindOf(other)));
    this.#source = source;
    this.#chosen &&= !isNew;
    const index = isHeld || this.#chosen ? Math.max(0, words.indexOf(select.value)) : 0;
    // Options are changed in place, which keeps the scroll position, and a double click that is under way.
    select.length = words.length;
    words.forEach((word, at) => {
      const kind = kindOf(word),
        text = `${word} · ${scores.get(word)}${MARKS[kind]}`;
      if (select.options[at].text !== text) Object.assign(select.options[at], { value: word, text, className: kind });
    });
    if (select.selectedIndex !== index) select.selectedIndex = index;
    if (isNew) select.scrollTop = 0;
  }
}
