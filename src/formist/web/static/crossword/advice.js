// Keeps the candidates, their proofs, the dead slots and the review up to date while the constructor types.

import { call } from "../shared/api.js";
import { answerOf, slotsOf } from "./model.js";

/** @import { Crossword, Slot } from "./model.js" */
/** @import { Obstacle, Proofs, Review } from "./replies.js" */
/** @import { Replies } from "../shared/replies.js" */

/**
 * @typedef {Record<string, unknown>} Request
 * @typedef {{score?: number, objection?: string, flaw?: string}} Verdict
 * What the review said of one entry: `objection` if no fill may choose it, and `flaw` if it is junk or unpleasant.
 * @typedef {{state: Crossword, draw: () => void, controls: {labels: Record<string, string>}}} Page
 */

// These many milliseconds pass before the slower questions are asked, so that typing is not slowed.
const QUIET = { grid: 250, puzzle: 150, proofs: 200 };

export class Advice {
  /**
   * The candidates for the current slot, or the error. It is null until the reply arrives.
   * @type {Partial<Replies["crossword/candidates"] & {error: Error}> | null}
   */
  fitting = null;
  /** @type {string[]} The warnings that came with the latest candidates. */
  notes = [];
  /** @type {Proofs | null} What is proved so far of those candidates. */
  proofs = null;
  /** @type {Obstacle[]} */
  obstacles = [];
  /** @type {(Partial<Review> & {slots: Slot[], error?: Error}) | null} The last review, and the slots that it names. */
  review = null;
  reviewing = false;
  /** @type {Map<string, Verdict>} By the word, so that a verdict holds while the grid changes around it. */
  verdicts = new Map();
  /** @type {Partial<Record<"slot" | "grid" | "puzzle", string>>} The latest request of each kind, as JSON. */
  #wanted = {};
  /** @type {Record<string, AbortController>} */
  #waiting = {};
  #asking = false;
  #proving = false;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /** Makes the next `follow` ask everything again, as when a list has changed. */
  forget() {
    this.#wanted = {};
  }

  /**
   * Asks whichever questions have changed.
   * @param {{slot?: Request, grid: Request, puzzle: Request}} requests
   * @param {boolean} proving whether proofs are wanted now, since they keep a processor busy
   */
  follow(requests, proving) {
    const before = this.#wanted,
      [slot, grid, puzzle] = [requests.slot, requests.grid, requests.puzzle].map((each) => JSON.stringify(each));
    this.#wanted = { slot, grid, puzzle };
    if (slot !== before.slot) {
      this.fitting = this.proofs = null;
      this.#askCandidates();
    }
    this.#followProofs(proving ? requests.slot : undefined);
    if (grid !== before.grid) {
      this.obstacles = [];
      this.#soon("grid", (signal) => this.#askObstacles(requests.grid, signal));
    }
    if (puzzle !== before.puzzle) {
      const { state } = this.page;
      this.reviewing = true;
      this.#soon("puzzle", (signal) => this.#askReview(requests.puzzle, state, signal));
    }
  }

  /**
   * Sends one request at a time, and only for the latest keystroke, so that requests do not pile up.
   * @returns {Promise<void>}
   */
  async #askCandidates() {
    const { slot } = this.#wanted;
    if (this.#asking || !slot) return;
    this.#asking = true;
    const request = { ...JSON.parse(slot), controls: this.page.controls.labels };
    const reply = await call("crossword/candidates", request).catch((error) => ({ error, notes: [] }));
    this.#asking = false;
    if (slot !== this.#wanted.slot) return this.#askCandidates();
    this.fitting = reply;
    this.notes = reply.notes;
    this.page.draw();
    if ("error" in reply) this.forget();
  }

  /**
   * Proofs start once the candidates are there, and so end at the next keystroke.
   * @param {Request} [request]
   */
  #followProofs(request) {
    const { candidates, alone, unlisted } = this.fitting ?? {};
    const wanted = Boolean(request && candidates?.length && !alone && !unlisted);
    if (wanted === this.#proving) return;
    this.#proving = wanted;
    this.#waiting.proofs?.abort();
    if (request && wanted && (this.proofs?.status ?? "running") === "running")
      this.#soon("proofs", (signal) => this.#askProofs(request, signal));
  }

  /**
   * @param {Request} request
   * @param {AbortSignal} signal
   */
  async #askProofs(request, signal) {
    /** @param {Partial<Proofs>} news */
    const note = (news) => {
      if (signal.aborted) return;
      this.proofs = { fillable: [], dead: [], status: "running", ...this.proofs, ...news };
      this.page.draw();
    };
    note(await call("crossword/proofs", request, signal, note).catch(() => ({ status: "stopped" })));
  }

  /**
   * @param {keyof typeof QUIET} kind
   * @param {(signal: AbortSignal) => void} ask
   */
  #soon(kind, ask) {
    this.#waiting[kind]?.abort();
    this.#waiting[kind] = new AbortController();
    const { signal } = this.#waiting[kind];
    setTimeout(() => signal.aborted || ask(signal), QUIET[kind]);
  }

  /**
   * @param {Request} request
   * @param {AbortSignal} signal
   */
  async #askObstacles(request, signal) {
    // An error is ignored here, because the request for candidates reports the same one.
    const reply = await call("crossword/obstacles", request, signal).catch(() => null);
    if (!reply?.obstacles.length) return;
    this.obstacles = reply.obstacles;
    this.page.draw();
  }

  /**
   * @param {Request} request
   * @param {Crossword} state
   * @param {AbortSignal} signal
   */
  async #askReview(request, state, signal) {
    const asked = call("crossword/check", { ...request, controls: this.page.controls.labels }, signal);
    /** @type {Partial<Review> & {error?: Error}} */
    const review = await asked.catch((error) => ({ error }));
    if (signal.aborted) return;
    const slots = slotsOf(state);
    /** @type {(name: string, ...kinds: string[]) => string | undefined} */
    const said = (name, ...kinds) =>
      review.findings?.find((each) => kinds.includes(each.kind) && each.slots[0] === name)?.message;
    this.verdicts = new Map(
      slots.map((slot) => [
        answerOf(state, slot),
        {
          score: review.scores?.[slot.name],
          objection: said(slot.name, "unlisted"),
          flaw: said(slot.name, "junk", "unpleasant"),
        },
      ]),
    );
    [this.review, this.reviewing] = [{ ...review, slots }, false];
    this.page.draw();
  }
}
