// What has happened at the table, in sentences.

import { capitalised, counted, figure, nameOf, namesOf, seatsOf } from "../words.js";

/** @import { Adjustment, Layout, Notice, Table, TableEvent } from "../types.js" */

/**
 * @param {Table} table
 * @param {Layout} layout
 * @param {TableEvent} event
 */
export function moveInWords(table, layout, event) {
  const sitter = table.seats[event.seat];
  const stillSits = (event.person ?? sitter.person) === sitter.person;
  const [name, mover] = stillSits ? [sitter.name, nameOf(table, event.seat)] : [event.name, event.name];
  const notes = [
    event.allowed && "The table allowed it this once.",
    event.after && `The rules had just changed. ${event.after.join(" ")}`,
  ];
  return [event.stand_in ? `${name}’s stand-in` : mover, layout.describeEvent(table, event), ...notes]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {Table} table
 * @param {Adjustment} adjustment
 */
export function adjustmentInWords(table, { side, label, points }) {
  return `${namesOf(table, seatsOf(table, side))}, ${points > 0 ? "+" : ""}${figure(points)}: ${label}`;
}

/** @param {Record<string, boolean | null>} changed */
function settingInWords(changed) {
  if ("slow" in changed) return `set the game to be played ${changed.slow ? "a turn a day" : "all together"}`;
  if ("closed" in changed) return changed.closed ? "closed the table to newcomers" : "opened the table again";
  if ("hints" in changed) return `switched hints ${changed.hints ? "on" : "off"}`;
  if ("clock" in changed) return changed.clock ? "set a clock" : "switched the clock off";
  return changed.call ? "attached a video call" : "removed the video call";
}

/**
 * @param {Table} table
 * @param {Notice} notice
 * @returns {string}
 */
export function noticeInWords(table, notice) {
  const name = notice.name ?? table.seats[notice.seat ?? 0]?.name;
  // A watcher may bear a player's name.
  const who = notice.seat === null ? `${name} (watching)` : name;
  const isYou = table.seats.length === 1 && notice.seat === table.seat;
  const doer = isYou ? "You" : name;
  /** @type {Record<string, () => string>} */
  const sentences = {
    seat: () => `${name}${notice.bot ? ", a bot," : ""} sat down.`,
    watch: () => `${name} is watching.`,
    place: () =>
      notice.seat === null ? `${name} gave up a seat.` : `${name} is now in seat ${notice.seat + 1}.`,
    "given-seat": () =>
      notice.was?.toLowerCase() === name?.toLowerCase()
        ? `${name} has their seat back, on another device${notice.hosts ? ", and is the host" : ""}.`
        : `${name} has been given ${notice.was}’s seat.`,
    "new-browser": () => `${who} has opened the table in another browser.`,
    "take-over": () => `${name} has taken over as the host${notice.was ? `, from ${notice.was}` : ""}.`,
    restored: () => "The server was put back to a backup, so the table is as it was then.",
    leave: () => `${who} left the table.`,
    remove: () => `The host removed ${who}.`,
    rename: () => `${notice.was} is now called ${who}.`,
    hint: () => `${doer} had a hint, so this ${table.round_word} is practice.`,
    seen: () =>
      `${doer} ${isYou ? "have" : "has"} seen this deal before, so this ${table.round_word} is practice.`,
    level: () => `${name} now plays as ${capitalised(notice.bot)}.`,
    host: () => `${name} is now the host.`,
    token: () => `${name} has been given a new link.`,
    undo: () => `${doer} took a move back.`,
    "stand-in": () => `A bot is playing for ${name}.`,
    back: () => `${name} is back.`,
    "stand-in-off": () => `The bot has stopped playing for ${name}.`,
    time: () =>
      notice.reading
        ? `Time is up, so the game goes on without waiting for ${name}.`
        : `Time is up, so a bot plays this turn for ${name}.`,
    nudge: () => `${name} nudged ${notice.nudged}.`,
    end: () => `${name} ended the game.`,
    again: () => `${name} is setting up the next game.`,
    adjust: () => `${name} adjusted the score. ${adjustmentInWords(table, notice.adjustment)}`,
    unadjust: () => `${name} removed an adjustment: ${notice.adjustment.label}`,
    propose: () =>
      `${name} asked ${notice.when === "once" ? "for a move to be allowed" : "to change the rules"}.`,
    agree: () => `${name} agreed.`,
    decline: () => `${name} did not agree, so the rules stand.`,
    withdraw: () => `${name} took the question back.`,
    rules: () =>
      `New rules${{ now: "", "next-round": ` from the next ${table.round_word}` }[String(notice.when)] ?? " for the coming game"}: ${notice.words.join(" ")}`,
    resize: () => `The table now has ${counted(notice.players, "seat")}.`,
    settings: () => `${name} ${settingInWords(notice.changed)}.`,
  };
  return sentences[notice.kind]?.() ?? "";
}
