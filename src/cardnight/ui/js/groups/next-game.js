// Takes a player from a club night's finished table to their next one, as soon as it is seated.

import { request } from "../api.js";
import { ask } from "../ask.js";
import { h } from "../dom.js";
import { linkTo } from "../seat/arrival.js";

const PAUSE = 3000; // milliseconds
const TO_READ = 4000;

let isWaiting = false;

/**
 * @param {string} group
 * @param {string} finished The id of this table.
 * @param {string} name The player's, since several members may share a browser.
 */
export async function awaitNextGame(group, finished, name) {
  if (isWaiting) return;
  isWaiting = true;
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
    const way = await request(`/groups/${group}/arrive`, null, { key: null }).catch((error) => error);
    if (["wrong-key", "no-such-group"].includes(way.code)) return;
    if (!way.table || way.table === finished) continue;
    const go = () => location.assign(linkTo("", way.table, [way.token]));
    const timer = way.name === name ? setTimeout(go, TO_READ) : 0;
    const text = h("p", {}, timer ? "Taking you to your table…" : `${way.name} has a seat in it.`);
    const isGoing = await ask("Your next game is seated", text, [["go", "Go now", "primary"]], "Stay here");
    clearTimeout(timer);
    return isGoing ? go() : undefined;
  }
}
