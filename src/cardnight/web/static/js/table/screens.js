// What fills the page: the rail, and below it the waiting table, a round or the score sheet.

import { h } from "../dom.js";
import { counted, namesOf, roundTitle, roundWord } from "../words.js";
import { button, plate, say } from "./parts.js";
import { sheet } from "./sheet.js";

/** @import { Child, Layout, Scene, Table } from "../types.js" */
/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {Table | null} table
 * @param {(() => void) | null} onScores
 */
export function rail(session, table, onScores) {
  const notice = session.linkDown ? "The connection is lost. Trying again…" : session.notice;
  const round = table?.view && h("span", {}, roundTitle(table, table.view.round));
  return [
    h(
      "header",
      { class: "rail" },
      h("a", { class: "button quiet", href: "/" }, "Home"),
      h("h1", {}, table?.rules.name ?? "cardnight", round),
      table?.can_undo && button("Undo", () => session.undo(), "quiet"),
      onScores && button("Scores", onScores, "quiet"),
    ),
    notice && h("p", { class: "notice alert", role: "status" }, notice),
  ];
}

/**
 * @param {Session} session
 * @param {Pick<Scene, "prompt" | "actions" | "held">} scene
 */
function dock(session, { prompt, actions, held }) {
  return h(
    "footer",
    { class: "dock" },
    h(
      "div",
      { class: "say-and-do" },
      h(
        "p",
        { class: ["prompt", session.refusal && "alert"], role: "status" },
        h("span", {}, session.refusal || prompt),
      ),
      h("div", { class: "actions" }, actions),
    ),
    held,
  );
}

/**
 * @param {Session} session
 * @param {Scene} scene
 */
export function roundScreen(session, scene) {
  return [h("main", { class: "felt", "data-key": "felt" }, scene.felt), dock(session, scene)];
}

/**
 * @param {Session} session
 * @param {Table} table
 */
export function waitingScreen(session, table) {
  const empty = table.seats.filter((seat) => !seat.name).length;
  const mayStart = !empty && table.seat !== null && table.seats[table.seat].host;
  const seats = h(
    "div",
    { class: "results" },
    table.seats.map(({ seat }) => plate(table, seat)),
  );
  return [
    h("main", { class: "sheet", "data-key": "waiting" }, h("h2", {}, "At the table"), seats),
    dock(session, {
      prompt: say(
        "The game has not started.",
        empty ? `It needs ${counted(empty, "more player")}.` : "The host deals.",
      ),
      actions: mayStart && button("Deal", () => session.change("start", {}), "primary"),
    }),
  ];
}

/**
 * @param {Session} session
 * @param {Table} table
 * @param {Layout} layout
 * @param {() => void} onClose
 */
export function sheetScreen(session, table, layout, onClose) {
  const word = roundWord(table).toLowerCase();
  /** @type {Child} */
  let prompt = say(table.legal.length ? "The table is waiting for you." : "The game goes on.");
  /** @type {Child} */
  let actions = button("Back to the table", onClose, "primary");
  if (table.over) {
    prompt = say("The game is over.");
    actions = [
      h("a", { class: "button", href: `/api/tables/${table.id}/record`, download: "" }, "Save the game"),
      table.seat !== null && button("Play again", () => session.playAgain(), "primary"),
    ];
  } else if (table.between_rounds && table.last_round) {
    const due = table.legal.length > 0;
    prompt = say(
      layout.ending(table, table.last_round),
      due ? "Go on when you are ready." : `Waiting for ${namesOf(table, table.to_act)}.`,
    );
    actions = due && button(`Next ${word}`, () => session.play("ready"), "primary");
  }
  return [sheet(table, layout), dock(session, { prompt, actions })];
}
