// The seats that this device remembers, and the cookie that brings them back when Safari has cleared them.

import { request } from "./api.js";
import { keep, keysFrom, recall } from "./storage.js";

const SEAT = "seat:";

/**
 * One for each person who plays there on this device.
 * @param {string} id
 * @returns {string[]}
 */
export function tokensFor(id) {
  const { token, others = [] } = recall(SEAT + id) ?? {};
  return token ? [token, ...others] : [];
}

/**
 * @param {string} id
 * @param {string[]} tokens
 */
export function rememberSeats(id, tokens) {
  const [token, ...others] = new Set(tokens);
  keep(SEAT + id, token ? { since: Date.now(), ...recall(SEAT + id), token, others } : null);
}

/** @returns {Promise<Record<string, string[]>>} The cookie's tokens, by table. */
export async function recoverSeats() {
  const { seats } = await request("/recovery", null, {});
  for (const id of Object.keys(seats)) if (!tokensFor(id).length) rememberSeats(id, seats[id]);
  return seats;
}

/** The ids of the tables at which this device has a seat, newest first. */
export function knownTables() {
  const ids = keysFrom(SEAT).map((key) => key.slice(SEAT.length));
  return ids.filter((id) => tokensFor(id).length).sort((a, b) => +seatedSince(b) - +seatedSince(a));
}

/** @param {string} id */
export function seatedSince(id) {
  return new Date(recall(SEAT + id)?.since);
}

/** @returns {string} The name that was last given on this device. */
export function usualName() {
  return recall("name")?.name ?? "";
}

/**
 * It comes before a seat is taken, since a seat that cannot be remembered would be lost.
 * @param {string} name
 */
export function rememberName(name) {
  if (!keep("name", { name })) {
    throw new Error(
      "This browser will not let the page remember your seat. Allow site data, then try again.",
    );
  }
}

/** @returns {string} The bots' level that was last chosen on this device. */
export function usualLevel() {
  return recall("last-game")?.level ?? "steady";
}
