// Keeps the candidates and the dead slots (those that cannot be filled) up to date while the constructor types.

import { call } from "./api.js";

/** @import { Obstacle, Replies } from "./api.js" */

const QUIET = 250; // milliseconds to wait before looking for obstacles, so that typing is not slowed

export class Advice {
  /**
   * The candidates for the current slot, or the error. It is null until the reply arrives.
   * @type {Partial<Replies["crossword/candidates"] & {error: Error}> | null}
   */
  fitting = null;
  /** @type {Obstacle[]} */
  obstacles = [];
  /** @type {{request: Record<string, unknown>, grid?: string, slot?: string, failed?: boolean}} */
  #wanted = { request: {} };
  #asking = false;
  /** @type {AbortController | null} */
  #check = null;
  #timer = 0;

  /** @param {() => void} onchange */
  constructor(onchange) {
    this.onchange = onchange;
  }

  /**
   * Asks for new advice if the grid or the current slot has changed, or if the last request failed.
   * @param {Record<string, unknown>} request
   * @param {string} [slot]
   */
  follow(request, slot) {
    const grid = JSON.stringify(request),
      before = this.#wanted;
    if (grid === before.grid && slot === before.slot && !before.failed) return;
    this.#wanted = { grid, request, slot };
    this.fitting = null;
    if (grid !== before.grid || before.failed) this.#checkSoon(request);
    this.#ask();
  }

  /**
   * Sends one request at a time, and only for the latest keystroke, so that requests do not pile up.
   * @returns {Promise<void>}
   */
  async #ask() {
    const wanted = this.#wanted,
      { request, slot } = wanted;
    if (this.#asking || !slot) return;
    this.#asking = true;
    const reply = await call("crossword/candidates", { ...request, slot }).catch((error) => ({ error }));
    this.#asking = false;
    if (wanted !== this.#wanted) return this.#ask();
    this.fitting = reply;
    this.onchange();
    wanted.failed = "error" in reply;
  }

  /** @param {Record<string, unknown>} request */
  #checkSoon(request) {
    clearTimeout(this.#timer);
    this.#check?.abort();
    this.#check = new AbortController();
    const { signal } = this.#check;
    this.obstacles = [];
    this.#timer = setTimeout(async () => {
      // An error is ignored here, because the request for candidates reports the same one.
      const reply = await call("crossword/obstacles", request, signal).catch(() => null);
      if (!reply?.obstacles.length) return;
      this.obstacles = reply.obstacles;
      this.onchange();
    }, QUIET);
  }
}
