// The scorer's tokens, and the cookie that brings them back when Safari has cleared them.

import { address, onDevice } from "../addresses.js";
import { codeOf, request } from "../api.js";
import { deviceFirst } from "../device/device-first.js";
import { keep, recall } from "../storage.js";

/** @import { Club, Setup } from "./types.js" */

/** @typedef {{id: string, token: string | null, page: string}} Started */

const UNANSWERED = "unanswered-pad";

/** @param {number} [parts] Each has 32 random bits. */
export const newId = (parts = 3) =>
  Array.from(crypto.getRandomValues(new Uint32Array(parts)), (n) => (n + 2 ** 32).toString(36)).join("");

/** @returns {string | undefined} The token of a pad that this device may have started. */
export const unansweredToken = () => recall(UNANSWERED)?.token;

/** @type {(start: (ask: typeof request) => Promise<any>) => Promise<[any, typeof address]>} */
const onServer = async (start) => [await start(request), address];

/**
 * The server gives a table its one pad. The device then keeps that pad, and with no signal starts one itself.
 * @type {(setup: Setup, token: string, club: Club) => Promise<[any, typeof address]>}
 */
async function startAtTable(setup, token, club) {
  const wanted = { ...setup, token };
  const claimed =
    setup.table && !onDevice ? await request("/pads", null, wanted).catch((error) => error) : undefined;
  if (claimed?.token === null) return [claimed, address];
  if (claimed instanceof Error && codeOf(claimed) !== "unreachable") throw claimed;
  return deviceFirst(async (ask) => {
    if (onDevice || ask !== request) return ask("/pads", null, { ...wanted, club, id: claimed?.id ?? "" });
    if (claimed instanceof Error) throw claimed;
    if (claimed) return claimed;
    throw new Error("This table has not been seated yet. Try again when the organiser has seated it.");
  });
}

/**
 * The token is made here. A club's table has one pad, which a lost answer must not leave without a scorer.
 * @param {Setup} setup
 * @param {Club | null} [club]
 * @returns {Promise<Started>} With no token if another phone was first.
 */
export async function startPad(setup, club) {
  const last = recall(UNANSWERED);
  const token = setup.table && last?.table === setup.table ? last.token : newId(6);
  keep(UNANSWERED, { table: setup.table, token });
  /** @param {typeof request} ask */
  const start = (ask) => ask("/pads", null, { ...setup, token });
  const [started, addressOf] = await (club
    ? startAtTable(setup, token, club)
    : setup.table
      ? onServer(start)
      : deviceFirst(start));
  keep(UNANSWERED, null);
  return { ...started, page: addressOf(`/pad/${started.id}`) };
}

/**
 * @param {Started} pad
 * @param {object} known What this device has of it already.
 */
export function openPad({ id, token, page }, known) {
  const isKept = !token || keep(`pad:${id}`, { ...known, token });
  location.assign(isKept ? page : `${page}#scorer=${token}`);
}

/**
 * @param {string} id
 * @param {string} token
 */
export function backUpToken(id, token) {
  return request(`/pad-recovery/${id}`, token, {});
}

/**
 * @param {{only: string} | {known: string[]}} wanted
 * @returns {Promise<Record<string, {token: string}>>} By id, each as the list of pads shows it.
 */
export async function recoverPads(wanted) {
  return (await request("/pad-recovery", null, wanted)).pads;
}
