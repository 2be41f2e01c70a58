// Someone comes back on a new device: giving them their seat, and taking over from a host who is away.

import { hostOf, isAway, isHosting, personWith } from "../people.js";
import { keep, recall } from "../storage.js";
import { button, say } from "./parts.js";

/** @import { Session } from "../seat/session.js" */
/** @import { Person, Prompt, Table } from "../types.js" */
/** @import { Page } from "./main.js" */

/**
 * Whether to offer it. The server says if the host has not been away for long enough.
 * @param {Table} table
 */
export function mayTakeOver(table) {
  if (table.seat === null || table.club_night || isHosting(table)) return false;
  const host = hostOf(table);
  return host ? isAway(table, host) : table.organiser_hosts && table.group !== null;
}

/**
 * @param {Page} page
 * @param {Session} session
 * @param {Table} table
 */
export function askToTakeOver({ panels }, session, table) {
  const name = hostOf(table)?.name ?? "The organiser";
  panels.decide({
    question: "Take over as the host?",
    warning: table.you?.former_host
      ? `${name} took over while you were away. Everyone is told.`
      : `${name} ${table.settings.slow ? "must have been away for three days" : "is away"}. Everyone is told, and ${name} can take the hosting back.`,
    yes: "Take over",
    work: async () => {
      await session.command("take-over");
      panels.close();
    },
  });
}

/**
 * @param {Page} page
 * @param {Session} session
 * @param {Table} table
 * @param {Person} watcher
 * @param {Person} player
 */
export function askToGiveSeatBack({ panels }, session, table, watcher, player) {
  const { name } = player;
  const hosts = player.host && !isHosting(table) ? ", and host from there" : "";
  panels.decide({
    question: `Give ${name} their seat back?`,
    warning: `Be sure that it is ${name}. They play from this new device${hosts}. Their old one only watches, and everyone is told.`,
    yes: "Give the seat",
    work: async () => {
      if (session.table && !isHosting(session.table)) await session.command("take-over");
      await session.command("change-seat", { person: watcher.person, seat: player.seat });
      panels.close();
    },
  });
}

/**
 * A watcher who is here under the name of a player who is not.
 * @param {Table} table
 * @param {Person} player
 */
function returnedAs(table, player) {
  const named = (/** @type {Person} */ each) => each.name?.toLowerCase() === player.name?.toLowerCase();
  return table.watchers.find((each) => isAway(table, player) && named(each) && !isAway(table, each));
}

/**
 * For whoever can give the seat: the host, or any player if it is the host's own.
 * @param {Page} page
 * @param {Session} session
 * @param {Table} table
 * @returns {Prompt | undefined}
 */
export function seatToGiveBack(page, session, table) {
  for (const player of table.over ? [] : table.seats) {
    const watcher = returnedAs(table, player);
    if (!watcher || !(isHosting(table) || (player.host && mayTakeOver(table)))) continue;
    return {
      prompt: say(`${player.name} is here on another device.`),
      actions: button(
        `Give ${player.name} the seat back`,
        () => askToGiveSeatBack(page, session, table, watcher, player),
        "primary",
      ),
    };
  }
}

/**
 * For a watcher who is here under the name of a player who is not.
 * @param {Table} table
 * @returns {Prompt | undefined}
 */
export function howToGetSeatBack(table) {
  const own = table.seats.find(
    (player) => table.you && returnedAs(table, player)?.person === table.you.person,
  );
  if (!own || table.over || table.you?.replaced_by) return;
  const how = own.host
    ? `Once you have been away for ${table.settings.slow ? "three days" : "two minutes"}, a seated player can take over as the host and give it back.`
    : `${hostOf(table)?.name ?? "The organiser"} can give it back.`;
  return { prompt: say(`You are watching. Is ${own.name}’s seat yours?`, how), actions: [] };
}

/**
 * What was done while this device was away. It stays until it has been read, however long that takes.
 * @param {Page} page
 * @param {Session} session
 * @param {Table} table
 * @returns {Prompt | undefined}
 */
export function whileAway({ device, redraw }, session, table) {
  const { person, replaced_by: successor, former_host: wasHost } = table.you ?? {};
  const host = hostOf(table)?.name;
  const key = `told:${table.id}:${person}`;
  const news = wasHost || successor ? [successor, wasHost && host].join() : "";
  if (!news && recall(key)) keep(key, null);
  if (!news || recall(key)?.news === news) return;
  const name = personWith(table, person)?.name;
  const whose = device.sessions.length > 1 ? `${name}’s` : "Your";
  const elsewhere = name?.toLowerCase() === successor?.toLowerCase() ? ", on another device" : "";
  const read = () => keep(key, { news }) && redraw();
  const takeBack = () => session.attempt(() => session.command("take-over"));
  return {
    prompt: say(
      successor ? `${whose} seat was given to ${successor}${elsewhere}.` : `${host} is the host now.`,
      successor
        ? elsewhere
          ? "This one only watches."
          : "The host can give it back."
        : "They took over while you were away.",
    ),
    actions: [button("OK", read), wasHost && button("Take the hosting back", takeBack, "primary")],
  };
}
