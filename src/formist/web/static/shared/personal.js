// The personal lists, and which of them goes on top. The server keeps that choice, so that it holds in every browser.

import { call, fetched } from "./api.js";
import { required } from "./dom.js";
import { keepSetting, setting } from "./settings.js";

/** @typedef {{personal: string[], on_top: string, chosen: boolean, edition: string}} Personal */

/** @type {Personal} */
let known = { personal: [], on_top: "", chosen: false, edition: "" };
/** @type {string[]} */
export let personalLists = [];
/** Why the server lacks the latest choice, if it does. */
export let unsent = "";
let sending = Promise.resolve();

/** This changes whenever a personal list does. */
export const listsEdition = () => known.edition;

/** Tells the server the present choice. Each request waits for the last, so the latest keystroke wins. */
export function sendChoice() {
  sending = sending.then(async () => {
    const reply = call("personal-lists/on-top", { personal: setting("personal") });
    unsent = await reply.then(
      () => "",
      ({ message }) => message,
    );
  });
  return sending;
}

/** Learns what the command, or another browser, has changed. */
export async function findPersonalLists() {
  const before = await (unsent ? sendChoice() : sending).then(() => setting("personal")),
    reply = await fetched("personal-lists", /** @type {Personal | null} */ (null));
  if (!reply) return;
  known = reply;
  personalLists = reply.personal;
  required("#personal-lists").replaceChildren(...personalLists.map((name) => new Option(name)));
  if (unsent || setting("personal") !== before) return; // A later choice was made here.
  if (before && !reply.chosen && before !== reply.on_top) await sendChoice();
  else if (reply.chosen || reply.on_top) keepSetting("personal", reply.on_top);
}
