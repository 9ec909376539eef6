// Fills one region afresh, and flips through the ways to do it.

import { counted, keysOf, newSeed, placeOf } from "../shared/dom.js";
import { gridDocument } from "./document.js";
import { refilled } from "./edits.js";
import * as model from "./model.js";
import { basis, page, request, view } from "./page.js";

/** @import { Crossword, Slot } from "./model.js" */

/** @typedef {Pick<Crossword, "cells" | "suggested" | "kept">} Letters */

/** @type {Letters[]} The grid as it was, and then each alternative. */
let versions = [];
let refills = 0;

/** Any other edit ends the flipping, since the alternatives may not suit it. */
const shown = () =>
  versions.findIndex(({ cells, suggested }) => cells === page.state.cells && suggested === page.state.suggested);

page.onDraw(() => {
  const at = shown();
  page.part("flipping").hidden = at < 0;
  page.part("alternative").textContent = at ? `Alternative ${at} of ${versions.length - 1}` : "As it was";
});

/** @param {number} at */
const flipTo = (at) => page.store.commit(versions.at(at % versions.length) ?? {}, `refill ${refills}`);

/**
 * The cells of the slots that pass through any of these cells.
 * @param {Set<string>} keys
 */
const widened = (keys) => model.cellsOf(view.slots.filter(({ places }) => places.some((at) => keys.has(String(at)))));

/**
 * The cells that a refill may change. A rebus always stays.
 * @param {Set<string>} keys
 * @param {boolean} typedToo
 */
const changeable = (keys, typedToo) =>
  [...keys].filter((key) => {
    const { state } = page,
      cell = model.cellAt(state.cells, placeOf(key));
    if (cell === model.BLOCK || key in state.rebus) return false;
    return typedToo || cell === model.EMPTY || model.isFromFill(state, key);
  });

/**
 * Shows the best other way to fill a region. Returns how many there are, and whether the search finished.
 * @param {string[]} region
 * @param {AbortSignal} signal
 */
async function refill(region, signal) {
  const { state } = page,
    crossword = gridDocument(state, model.withFill(state));
  const reply = await page.call("crossword/refill", { ...request(), crossword, region, seed: newSeed() }, signal);
  const others = reply.alternatives.filter((letters) =>
    Object.keys(letters).some((key) => letters[key] !== model.letterAt(state, placeOf(key))),
  );
  if (others.length) {
    const { cells, suggested, kept } = state;
    versions = [{ cells, suggested, kept }, ...others.map((letters) => refilled(state, letters))];
    refills += 1;
    flipTo(1);
  }
  return { count: others.length, finished: reply.status === "finished" };
}

/**
 * Refills ever more of the grid around some entries, until they can go. Typed letters stay.
 * @param {Slot[]} slots
 * @param {string} done
 */
export function replaceEntries(slots, done) {
  const word = model.answerOf(page.state, slots[0]);
  page.search(
    `${done} Refilling around it…`,
    async (signal) => {
      let [area, size, finished] = [model.cellsOf(slots), 0, true];
      for (; area.size > size; [size, area] = [area.size, widened(area)]) {
        const region = changeable(area, false).filter(
          (key) => model.letterAt(page.state, placeOf(key)) !== model.EMPTY,
        );
        const result = await refill(region, signal);
        if (result.count) return page.say(`${done} The fill around it is new.`);
        finished = result.finished;
      }
      page.complain(
        `${word} is banned, but stays: ${finished ? "no fill is" : "no fill was found in time that is"} without it.`,
      );
    },
    basis,
  );
}

/** @param {AbortSignal} signal */
async function refillSelection(signal) {
  const area = view.selected.size ? view.selected : widened(keysOf(view.slot?.places ?? [])),
    region = changeable(area, page.state.retype);
  if (!region.length)
    throw new Error("Nothing here may change. Select other cells with Shift, or tick “Refill typed letters too”.");
  view.selected = area;
  const { count, finished } = await refill(region, signal);
  if (count) page.say(`Found ${counted(count, "other way")} to fill the green cells.`);
  else if (finished) page.complain("There is no other way to fill the green cells. Select more of them.");
  else page.say("Stopped by the time limit. Another way may exist: select fewer cells.");
}

page.button("refill").onclick = () => page.search("Refilling…", refillSelection, basis);
page.button("previous").onclick = () => flipTo(shown() - 1);
page.button("next").onclick = () => flipTo(shown() + 1);
