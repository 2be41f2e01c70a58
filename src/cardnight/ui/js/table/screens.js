// What fills the page below the top bar: a round, the score sheet, a handover, or why there is no table.

import { sentenceOf } from "../api.js";
import { h } from "../dom.js";
import { awaitNextGame } from "../groups/next-game.js";
import { hostOf, isHosting } from "../people.js";
import { listed, nameOf, namesOf } from "../words.js";
import { actionBar, isDue } from "./action-bar.js";
import { noticeBoard } from "./frame.js";
import { moveInWords } from "./log-text.js";
import { button, say } from "./parts.js";
import { replayLink, saveRecord } from "./record.js";
import { sheet } from "./sheet.js";

/** @import { Tickets } from "../seat/tickets.js" */
/** @import { Prompt, Scene, Table } from "../types.js" */
/** @import { Page } from "./main.js" */

const MOVES_SHOWN = 4;

/**
 * @param {Page} page
 * @param {Scene} scene
 */
export function roundScreen(page, scene) {
  return [h("main", { class: "felt", "data-key": "felt" }, scene.felt), actionBar(page, scene, true)];
}

/**
 * @param {Page} page
 * @param {Table} table
 */
function afterTheGame({ device }, table) {
  const { manager: session } = device;
  if (!session?.table) return { prompt: "", actions: [] };
  if (table.lesson) {
    const realGame = { class: "button primary", href: `/?rules=${table.rules.based_on}` };
    return { prompt: say("The lesson is over."), actions: h("a", realGame, "Play a real game") };
  }
  const { group, club_night: clubNight } = session.table;
  const hosting = isHosting(session.table) && !clubNight;
  if (group && clubNight)
    awaitNextGame(group, table.id, session.table.seats[session.table.seat ?? -1]?.name ?? "");
  const starter = (!clubNight && hostOf(table)?.name) || "The organiser";
  /** @param {boolean} start */
  const again = (start) => () => session.attempt(() => session.command("again", { deal: start }));
  return {
    prompt: say("The game is over.", hosting ? "" : `${starter} can start the next one.`),
    actions: [
      replayLink(table, table.game),
      button("Save the game", () => session.attempt(() => saveRecord(session, table.game))),
      group &&
        h("a", { class: ["button", !hosting && "primary"], href: `/g/${group}/me` }, "Back to the group"),
      hosting && table.seats.length > 1 && button("Change seats", again(false)),
      hosting && button("Play again", again(true), "primary"),
    ],
  };
}

/**
 * @param {Page} page
 * @param {Table} table
 */
export function sheetScreen(page, table) {
  const { device, layout, panels } = page;
  const due = isDue(page);
  /** @type {Prompt} */
  let offer = {
    prompt: say(due ? "The table is waiting for you." : "The game goes on."),
    actions: button("Back to the table", () => panels.close(), "primary"),
  };
  if (table.over) offer = afterTheGame(page, table);
  else if (table.reading_scores && table.last_round) {
    const read = () => Promise.all(device.seated.map((each) => each.command("read-scores")));
    offer = {
      prompt: say(layout.ending(table, table.last_round), `The next ${table.round_word} has been dealt.`),
      actions: button(`Next ${table.round_word}`, () => device.active?.attempt(read), "primary"),
    };
  } else if (table.between_rounds && table.last_round) {
    offer = {
      prompt: say(
        layout.ending(table, table.last_round),
        due ? "Go on when you are ready." : `Waiting for ${namesOf(table, table.to_act)}.`,
      ),
      actions: due && button(`Next ${table.round_word}`, () => page.play({ verb: "ready" }), "primary"),
    };
  }
  const hosting = device.manager?.table && isHosting(device.manager.table);
  const closed = table.ended_early || table.lesson || table.reading_scores;
  const adjust = hosting && !closed && (() => panels.open("adjust"));
  return [layout.sheet?.(table) ?? sheet(table, layout, adjust), actionBar(page, offer)];
}

/**
 * No card of any hand is on the page until the next player asks for theirs.
 * @param {Page} page
 * @param {Table} table
 */
export function handoverScreen({ device, passAndPlay, layout }, table) {
  const { due } = passAndPlay;
  const nameAt = (/** @type {typeof due} */ session) => nameOf(table, session?.table?.seat ?? 0);
  const moves = table.events.filter(({ round }) => round === table.view.round).slice(-MOVES_SHOWN);
  const others = device.seated.filter((session) => session !== due);
  return noticeBoard(
    "curtain",
    due ? `Pass the device to ${nameAt(due)}` : `Waiting for ${namesOf(table, table.to_act)}`,
    h(
      "ul",
      {},
      moves.map((event) => h("li", {}, moveInWords(table, layout, event))),
    ),
    due && button(`I am ${nameAt(due)}: show my cards`, () => passAndPlay.show(due), "primary"),
    h(
      "div",
      { class: "row" },
      others.map((session) => button(`I am ${nameAt(session)}`, () => passAndPlay.show(session), "quiet")),
    ),
  );
}

export function loadingScreen() {
  return noticeBoard("loading", "Opening the table…");
}

/** @param {Page} page */
export function shutOutScreen({ device }) {
  const closed = device.shutOut === "table-closed";
  return noticeBoard(
    "shut-out",
    closed ? "This table is closed to newcomers" : "This table has been deleted",
    closed && h("p", {}, device.unseated || "If you have a seat here, open your personal link."),
    closed && h("p", {}, "This page will let you in if the host opens the table."),
    h("a", { class: "button primary", href: "/" }, "Home"),
  );
}

/**
 * A personal link was opened on a device that has someone else's seat.
 * @param {Page} page
 * @param {Table} table
 */
export function offeredScreen({ device }, table) {
  const { offered } = device;
  const [names, own] = [offered.map(({ name }) => name).join(" and "), table.seats[table.seat ?? 0].name];
  /** @param {string[]} tokens */
  const settle = (tokens) => () => {
    device.offered = [];
    device.add(tokens);
  };
  return noticeBoard(
    "offered",
    `That link is for ${names}`,
    h("p", {}, `${own} plays on this device already.`),
    button(`Stay as ${own}`, settle([]), "primary"),
    button(`${names} will play here too`, settle(offered.map(({ token }) => token))),
  );
}

/**
 * The address came from another browser on what may be the same device.
 * @param {Page} page
 * @param {Tickets} tickets
 */
export function ticketScreen({ device, redraw }, { names, redeem }) {
  const name = listed(names);
  const close = () => {
    device.tickets = null;
    redraw();
  };
  const goOn = async () => {
    await redeem().then(
      (tokens) => device.add(tokens),
      (error) => {
        device.unseated = sentenceOf(error);
      },
    );
    close();
  };
  return noticeBoard(
    "ticket",
    `Are you ${name}?`,
    h("p", {}, `${name} had this table open in another browser, and can go on here.`),
    button(`Yes, go on as ${name}`, goOn, "primary"),
    button("No, I am someone else", close),
  );
}
