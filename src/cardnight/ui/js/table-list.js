// The home page's list of the tables at which this browser has a seat, looked up a batch at a time.

import { onDevice, onThisDevice, site } from "./addresses.js";
import { codeOf } from "./api.js";
import { summaries } from "./device/database.js";
import { part, patch } from "./dom.js";
import { drawHistory } from "./home/history.js";
import { offerPlayAgain } from "./home/play-again.js";
import { noteResults } from "./home/results.js";
import { knownTables, recoverSeats, rememberSeats, seatedSince, tokensFor } from "./memory.js";
import { resumeLink } from "./resume.js";
import { transportFor } from "./seat/transport.js";
import { recall } from "./storage.js";
import { counted, namesOf, roundTitle } from "./words.js";

/** @import { Resumable } from "./resume.js" */
/** @import { Table } from "./types.js" */

/** @typedef {Resumable & {inPlay?: boolean, lobby?: boolean, table?: Table}} Row */

const BATCH = 40; // tables that are looked up at once
const ABOVE_THE_GAMES = 3; // rows, unless more are due
const FINISHED_AT_FIRST = 5;
const MORE = 20; // rows that a tap adds

const more = part("#tables button");
/** @type {((table: Table) => void)[]} */
const listeners = [noteResults];
/** @type {Record<string, {table: Table, tokens: string[]}>} */
let onThisDeviceById = {};

/**
 * For a game's own home.js, which is then shown each table that is looked up.
 * @param {(table: Table) => void} listener
 */
export function onTableListed(listener) {
  listeners.push(listener);
}

/**
 * Bots do not mind, and it is always the player's turn in a game with only them.
 * @param {Table} table
 */
function keepsOthersWaiting({ seat, seats, to_act }) {
  return seat !== null && to_act.includes(seat) && seats.filter(({ bot }) => !bot).length > 1;
}

/**
 * @param {Table} table
 * @returns {Row}
 */
function rowOf(table) {
  const others = table.seats.filter((each) => each.name && each.seat !== table.seat).map((each) => each.seat);
  const { seat, you, over, view, winners } = table;
  const won = over && seat !== null && others.length > 0 && winners.includes(table.seats[seat].side);
  const played = over
    ? `Finished${won ? " and won" : ""}`
    : view
      ? roundTitle(table, view.round)
      : "Not started";
  const stage = you?.replaced_by && !over ? `Your seat was given to ${you.replaced_by}. ${played}` : played;
  return {
    href: `/t/${table.id}`,
    name: table.rules.name,
    about: others.length ? `${stage}, with ${namesOf(table, others)}` : stage,
    at: table.moved_at ? new Date(table.moved_at * 1000) : seatedSince(table.id),
    over: over || !view,
    inPlay: !over && Boolean(view),
    lobby: !over && !view,
    table,
    due: keepsOthersWaiting(table),
  };
}

/**
 * @param {string} id
 * @returns {Promise<Row | null>} Null if the server has no such table.
 */
async function lookUp(id) {
  const own = onThisDeviceById[id]?.table;
  if (own) {
    for (const listener of listeners) listener(own);
    return { ...rowOf(own), due: false, href: onThisDevice(`/t/${id}`) };
  }
  if (onDevice) {
    const name = recall(`rules-at:${id}`)?.rules.name ?? "A table";
    return { href: `/t/${id}`, name, about: "On the host’s computer", at: seatedSince(id), over: true };
  }
  const unknown = { href: `/t/${id}`, name: "A table", at: seatedSince(id), over: true };
  const [token] = tokensFor(id);
  /** @type {Table} */
  let table;
  try {
    table = await transportFor(id).query(token ?? null, "table");
  } catch (error) {
    if (codeOf(error) === "no-such-table") {
      rememberSeats(id, []);
      return null;
    }
    if (codeOf(error) !== "wrong-token") return { ...unknown, about: "It could not be looked up just now" };
    const others = tokensFor(id).filter((each) => each !== token);
    rememberSeats(id, others);
    return others.length ? lookUp(id) : { ...unknown, about: "This device no longer has your seat there" };
  }
  for (const listener of listeners) listener(table);
  // Others may play on this device too.
  const ask = (/** @type {string} */ each) =>
    transportFor(id)
      .query(each, "table")
      .catch(() => table);
  const theirs = table.over ? [] : await Promise.all(tokensFor(id).slice(1).map(ask));
  return rowOf([table, ...theirs].find(keepsOthersWaiting) ?? table);
}

/**
 * A lobby that nobody has come back to for a day has been left.
 * @param {Row} row
 */
function isFresh({ at }) {
  return Date.now() - +at < 86_400_000;
}

/** @type {(id: string, path: string) => string | null} */
function addressAt(id, path) {
  if (id in onThisDeviceById) return onThisDevice(`/t/${id}${path}`);
  return tokensFor(id).length && !onDevice ? `/t/${id}${path}` : null;
}

class TableList {
  /** @param {string[]} ids */
  constructor(ids) {
    this.unasked = ids;
    /** @type {Row[]} */
    this.rows = [];
    this.deleted = 0;
    this.shown = 0;
    this.busy = false;
  }

  /** Each batch goes below the last, so that no row moves from under a finger. */
  async lookUpBatch() {
    const found = await Promise.all(this.unasked.splice(0, BATCH).map(lookUp));
    const rows = found.filter((row) => row !== null);
    this.deleted += found.length - rows.length;
    const rank = (/** @type {Row} */ row) =>
      row.due ? 0 : row.inPlay ? 1 : row.lobby && !isFresh(row) ? 3 : 2;
    this.rows.push(...rows.sort((a, b) => rank(a) - rank(b) || +b.at - +a.at));
  }

  /** @param {number} count */
  async show(count) {
    if (this.busy) return;
    this.busy = true;
    while (this.rows.length < count && this.unasked.length) await this.lookUpBatch();
    Object.assign(this, { shown: count, busy: false });
    this.draw();
  }

  draw() {
    const visible = this.rows.slice(0, this.shown);
    const due = visible.filter((row) => row.due);
    const first = [...new Set([...due, ...visible.filter((row) => row.inPlay)])].slice(
      0,
      Math.max(due.length, ABOVE_THE_GAMES),
    );
    const earlier = visible.filter((row) => !first.includes(row));
    const left = this.rows.length - visible.length + this.unasked.length;
    // Above the games, or a phone would not show it.
    patch(part("#latest"), first.map(resumeLink));
    part("#latest").hidden = !first.length;
    patch(part("#tables div"), earlier.map(resumeLink));
    const gone = `${counted(this.deleted, "table")} of yours ${this.deleted > 1 ? "have" : "has"} been deleted.`;
    Object.assign(part("#tables p"), { textContent: gone, hidden: !this.deleted });
    Object.assign(more, { textContent: `Show older tables (${left})`, hidden: !left });
    part("#tables").hidden = !(earlier.length || left || this.deleted);
    const played = this.rows.flatMap(({ table }) => (table?.view && !table.lesson ? table : []));
    const [table] = played.sort((a, b) => b.moved_at - a.moved_at);
    offerPlayAgain(table && { table, isOnDevice: table.id in onThisDeviceById });
    drawHistory(addressAt);
  }
}

/** @type {TableList | undefined} */
let latest;

/** The history counts every table, and not only those that are listed. */
export async function lookUpAll() {
  while (latest?.unasked.length) await latest.lookUpBatch();
  drawHistory(addressAt);
}

export async function listTables() {
  // The cookie has them in the order of the last visit, so an old table that is played every week comes early.
  const visited = onDevice ? [] : Object.keys(await recoverSeats().catch(() => ({})));
  const stored = site ? Object.values(await summaries().catch(() => ({}))).filter(({ table }) => table) : [];
  onThisDeviceById = Object.fromEntries(stored.map((each) => [each.table.id, each]));
  for (const { table, tokens } of stored) if (!tokensFor(table.id).length) rememberSeats(table.id, tokens);
  const isSomewhere = (/** @type {string} */ id) => id in onThisDeviceById || site?.hasServer !== false;
  const ids = [...new Set([...visited, ...knownTables()])];
  const list = new TableList(ids.filter((id) => tokensFor(id).length && isSomewhere(id)));
  latest = list;
  await list.lookUpBatch();
  const atFirst = list.rows.filter((row) => row.inPlay).length + FINISHED_AT_FIRST;
  await list.show(Math.max(atFirst, history.state?.shown ?? 0));
  more.onclick = async () => {
    const before = part("#tables div").children.length;
    await list.show(list.shown + MORE);
    // For coming back from one of them.
    history.replaceState({ shown: list.shown }, "");
    const first = part("#tables div").children[before];
    if (first instanceof HTMLElement) first.focus();
  };
}
