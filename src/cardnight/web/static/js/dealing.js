// Starting a game against bots.

import { request } from "./api.js";
import { rememberSeat } from "./memory.js";

/**
 * Makes a table, seats the player and the bots, and deals. Returns the table's address.
 * @param {{rules: string, house?: object}} game
 * @param {string} name
 * @param {(string | null)[]} bots A bot's name for each seat, and null for the player's own.
 */
export async function dealNewGame(game, name, bots) {
  const { id } = await request("", null, { ...game, players: bots.length });
  const { token } = await request(`/${id}/seats`, null, { name, seat: bots.indexOf(null) });
  rememberSeat(id, token);
  for (const [seat, bot] of bots.entries()) {
    if (bot) await request(`/${id}/seats`, token, { bot, seat });
  }
  await request(`/${id}/start`, token, {});
  return `/t/${id}`;
}
