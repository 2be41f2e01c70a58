// The hint: what the expert bot would do, and why.

import { codeOf } from "../api.js";
import { h } from "../dom.js";
import { button } from "./parts.js";

/** @import { Session } from "../seat/session.js" */
/** @import { Advice, Layout, Table } from "../types.js" */
/** @import { Page } from "./main.js" */

/** @type {WeakMap<Session, {position: string, hint: Advice | null, folded?: boolean}>} The latest asked for. Null until it comes. */
const asked = new WeakMap();

/**
 * Not `seq`, which the chat and the others' opening flips move too.
 * @param {Table} table
 */
function positionOf({ game, view, legal, events, seat }) {
  return [game, view.round, legal, events.filter((event) => event.seat === seat).pop()?.seq].join();
}

/**
 * The coach's first answer on a slow computer can outlast a request, so it is asked a few times.
 * @template T
 * @param {() => Promise<T>} ask
 * @returns {Promise<T>}
 */
export function withRetries(ask, tries = 4) {
  return ask().catch((error) => {
    if (tries === 1 || codeOf(error) !== "unreachable") throw error;
    return withRetries(ask, tries - 1);
  });
}

/**
 * What to do, in bold, and then why.
 * @param {Table} table
 * @param {Layout} layout
 * @param {Advice} advice
 */
export function asAdvice(table, layout, { offer, reason, lead }) {
  if (layout.reasonNamesMove && lead !== reason) return [h("strong", {}, lead), reason.slice(lead.length)];
  return [h("strong", {}, `${layout.nameMove(table, offer)}.`), ` ${reason}`];
}

/**
 * @param {Session | null} session
 * @param {Table} table
 */
function latest(session, table) {
  const found = session && asked.get(session);
  return found && table.settings.hints && found.position === positionOf(table) ? found : null;
}

/**
 * The move that a hint is showing, if one is.
 * @param {Page} page
 * @param {Table} table
 */
export function hintedMove({ device }, table) {
  const move = latest(device.active, table)?.hint?.offer;
  return move ? { seat: table.seat, move } : undefined;
}

/**
 * The note lies where the buttons do, so a tap on the table puts it away. Its marks on the cards stay.
 * @param {Session | null} session
 */
export function foldHint(session) {
  const question = session && asked.get(session);
  if (!question || question.folded) return false;
  question.folded = true;
  return true;
}

/**
 * @param {Page} page
 * @param {Table} table
 */
export function hintButton({ device: { active: session }, redraw }, table) {
  if (!session || !table.settings.hints || table.lesson || table.seat === null) return null;
  if (table.between_rounds || table.over) return null;
  const ask = async () => {
    const question = { position: positionOf(table), hint: null };
    asked.set(session, question);
    redraw();
    // Not `attempt`: the player may move without waiting for it.
    try {
      question.hint = await withRetries(() => session.query("hint"));
    } catch (error) {
      if (asked.get(session) === question) asked.delete(session);
      session.setRefusal(error);
    }
    redraw();
  };
  return button("Hint", ask, table.offers.length ? "quiet hint" : "unready hint");
}

/**
 * @param {Page} page
 * @param {Table} table
 */
export function hintNote(page, table) {
  const { active: session } = page.device;
  const question = latest(session, table);
  if (!session || !question || question.folded) return null;
  const { hint } = question;
  const dismiss = () => {
    asked.delete(session);
    page.redraw();
  };
  const words = hint ? asAdvice(table, page.layout, hint) : "Thinking…";
  return h(
    "div",
    { class: "coach hint-note advice row paper", "data-key": "hint" },
    h("p", { role: "status" }, words),
    hint && button("Do it", () => page.play(hint.offer), "primary"),
    button("No thanks", dismiss),
  );
}
