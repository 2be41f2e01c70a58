// Opening a table: on this device where that can be, and otherwise on the server.

import { address } from "./addresses.js";
import { request } from "./api.js";
import { deviceFirst } from "./device/device-first.js";
import { rememberName, rememberSeats, usualName } from "./memory.js";
import { transportFor } from "./seat/transport.js";

/** @import { Requester } from "./api.js" */

/** @typedef {{rules: unknown, players: number, deal?: unknown}} NewTable */

/**
 * For a game that needs no other device.
 * @param {(ask: Requester) => Promise<string>} open It gives the table's id.
 */
async function playAlone(open) {
  rememberName(usualName());
  const [id, addressOf] = await deviceFirst(open);
  location.assign(addressOf(`/t/${id}`));
}

/**
 * @param {NewTable} table
 * @param {string} [level]
 */
export function playWithBots(table, level = "steady") {
  return playAlone(async (ask) => {
    const { id } = await ask("/tables", null, table);
    const { command } = transportFor(id, ask);
    const { token } = await command(null, "sit", { name: usualName() || "Player", seat: 0 });
    rememberSeats(id, [token]);
    for (let seat = 1; seat < table.players; seat += 1)
      await command(token, "seat-bot", { bot: level, seat });
    await command(token, "start");
    return id;
  });
}

/** @param {NewTable} table */
export async function playWithPeople(table) {
  const { id } = await request("/tables", null, table);
  location.assign(address(`/t/${id}`));
}

/** @param {NewTable} table */
export function passAndPlay(table) {
  return playAlone(async (ask) => (await ask("/tables", null, table)).id);
}

/** @param {string} lesson */
export function learn(lesson) {
  return playAlone(async (ask) => {
    const { id, token } = await ask(`/lessons/${lesson}`, null, { name: usualName() || "Learner" });
    rememberSeats(id, [token]);
    return id;
  });
}
