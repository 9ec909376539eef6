// Keeps the candidates and the dead slots up to date while the constructor types.

import { call } from "./api.js";

const QUIET = 250; // milliseconds: the search for obstacles must not slow the next keystroke

export class Advice {
  fitting = null; // the reply for the current slot, or {error}; null while it is awaited
  obstacles = [];
  #wanted = {};
  #asking = false;
  #check = null;
  #timer;

  constructor(onchange) {
    this.onchange = onchange;
  }

  follow(request, slot) {
    const grid = JSON.stringify(request), before = this.#wanted;
    if (grid === before.grid && slot === before.slot && !before.failed) return;
    this.#wanted = { grid, request, slot };
    this.fitting = null;
    if (grid !== before.grid || before.failed) this.#checkSoon(request);
    this.#ask();
  }

  /** One request at a time, and only for the latest keystroke, so that none pile up. */
  async #ask() {
    const wanted = this.#wanted, { request, slot } = wanted;
    if (this.#asking || !slot) return;
    this.#asking = true;
    const reply = await call("crossword/candidates", { ...request, slot }).catch((error) => ({ error }));
    this.#asking = false;
    if (wanted !== this.#wanted) return this.#ask();
    this.fitting = reply;
    this.onchange();
    wanted.failed = Boolean(reply.error);
  }

  #checkSoon(request) {
    clearTimeout(this.#timer);
    this.#check?.abort();
    const { signal } = (this.#check = new AbortController());
    this.obstacles = [];
    this.#timer = setTimeout(async () => {
      // Whatever is wrong with the request, the candidates' reply says so.
      const reply = await call("crossword/obstacles", request, signal).catch(() => null);
      if (!reply?.obstacles.length) return;
      this.obstacles = reply.obstacles;
      this.onchange();
    }, QUIET);
  }
}
