// The bar along the top: the menu, the round, the last move, and the banners that hang from it.

import { h } from "../dom.js";
import { hasUnread } from "../panels/chat.js";
import { everyone } from "../people.js";
import { title } from "./frame.js";
import { moveInWords, noticeInWords } from "./log-text.js";
import { button, callLink } from "./parts.js";

/** @import { Table } from "../types.js" */
/** @import { Page } from "./main.js" */

/**
 * @param {Page} page
 * @param {Table} table
 */
function lastMove({ layout }, table) {
  const event = table.events.filter(({ round }) => round === table.view?.round).pop();
  const undo = table.notices
    .filter(({ kind, seq }) => kind === "undo" && seq > (event?.seq ?? table.seq - 1))
    .pop();
  if (undo && table.view) return noticeInWords(table, undo);
  return event ? moveInWords(table, layout, event) : "";
}

/**
 * What is left on the table's clock, if it has one.
 * @param {Page} page
 */
export function timeLeft({ device: { active } }) {
  const { settings, to_act, seats } = active?.table ?? {};
  const left = Math.ceil((settings?.clock ?? 0) - (active?.waited ?? 0));
  const running =
    settings?.clock && left > 0 && to_act?.some((seat) => !seats?.[seat].bot && !seats?.[seat].stand_in);
  return running ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "";
}

/**
 * @param {Page} page
 * @param {Table | null} table As it lies on the felt.
 * @param {boolean} inPlay Whether the felt is showing.
 */
export function topBar(page, table, inPlay) {
  const { device, panels, announcer, passAndPlay } = page;
  const member = table?.you && !device.shutOut;
  const undoer = member && device.sessions.find((session) => session.table?.can_undo);
  const handedOn = undoer && (passAndPlay.cardsHidden || undoer !== device.active);
  const undo = handedOn ? `Undo for ${table.seats[undoer.table?.seat ?? 0].name}` : "Undo";
  const unread = member && hasUnread(table, device);
  const alone = member && everyone(table).filter(({ bot }) => !bot).length < 2;
  const chat = {
    class: ["button quiet", unread && "unread", alone && "roomy"],
    "data-key": "chat",
    "aria-label": unread && "Chat, new message",
  };
  return [
    h(
      "header",
      { class: ["rail", inPlay && "in-play"] },
      member
        ? button("Menu", () => panels.open("menu"), "quiet")
        : h("a", { class: "button quiet", href: "/" }, "Home"),
      h(
        "div",
        { class: "headline" },
        title(table?.rules.name ?? "cardnight", member ? table : null),
        inPlay && table && h("p", { class: "last-move" }, lastMove(page, table)),
      ),
      h(
        "div",
        { class: "rail-buttons bar" },
        member && table.settings.clock && h("span", { class: "clock", role: "timer" }, timeLeft(page)),
        undoer &&
          h(
            "button",
            {
              class: "button primary undo",
              "data-key": "undo",
              "data-repeats": page.layout.undoRepeats && "",
              onTap: () => undoer.undo(),
            },
            undo,
          ),
        member && callLink(table, "Call", "quiet roomy"),
        inPlay && button("Log", () => panels.open("log"), "quiet roomy"),
        member &&
          table.seats.length + table.watchers.length > 1 &&
          h("button", { ...chat, onTap: () => panels.open("chat") }, "Chat"),
        inPlay && button("Scores", () => panels.open("scores"), "quiet"),
      ),
    ),
    // Laid over the felt, so that news never moves a card from under a finger.
    h(
      "aside",
      { class: "banners", "aria-label": "News" },
      h("p", { class: device.trouble && "link-down alert", role: "status" }, device.trouble),
      announcer.banner &&
        h("p", { class: "banner paper", "aria-hidden": "true", "data-key": "news" }, announcer.banner),
    ),
  ];
}
