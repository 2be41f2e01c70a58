// The strip along the bottom: what to do next, and the buttons for it.

import { h } from "../dom.js";
import { differentlyButton } from "../panels/differently.js";
import { proposalNote } from "../panels/proposal.js";
import { hostOf, isAway, isHosting } from "../people.js";
import { counted, namesOf } from "../words.js";
import { promptAndButtons } from "./frame.js";
import { hintButton, hintNote } from "./hint.js";
import { lessonNote } from "./lesson.js";
import { newAddressNote } from "./new-address.js";
import { button, say } from "./parts.js";
import { howToGetSeatBack, seatToGiveBack, whileAway } from "./seat-recovery.js";

/** @import { Session } from "../seat/session.js" */
/** @import { Prompt, Scene, Table } from "../types.js" */
/** @import { Page } from "./main.js" */

/**
 * The host may call a stand-in at any time. Without a host, any player may, once a seat holds up the game.
 * In a slow game being away is usual, so even the host is not prompted to until then.
 * @param {Session} session
 * @param {Table} table
 * @param {number} seat
 */
function mayCallStandIn(session, table, seat) {
  const stuck = table.to_act.includes(seat) && session.waited >= table.patience;
  return (isHosting(table) && (stuck || !table.settings.slow)) || (stuck && hostIsAway(table));
}

/**
 * Whether the table is waiting for someone on this device.
 * @param {Page} page
 */
export function isDue({ device }) {
  return device.seated.some((each) => each.table?.offers.length);
}

/** @param {Page} page */
function returnedPlayerNote(page) {
  const { manager } = page.device;
  const table = page.device.tableOf(manager);
  const offer = manager && table && seatToGiveBack(page, manager, table);
  const note = { class: "coach hint-note paper", "data-key": "returned" };
  return offer && h("div", note, h("p", { role: "status" }, offer.prompt), offer.actions);
}

/** @param {number} seconds */
function waitedInWords(seconds) {
  const hours = Math.floor(seconds / 3600);
  if (hours < 1) return "You can close this, and come back later.";
  return `The last move was ${hours < 48 ? counted(hours, "hour") : counted(Math.floor(hours / 24), "day")} ago.`;
}

/** @param {Table} table */
function hostIsAway(table) {
  const host = hostOf(table);
  return table.seat !== null && (host ? isAway(table, host) : table.organiser_hosts);
}

/**
 * @param {Page} page
 * @param {Prompt} usual
 * @returns {Prompt | undefined}
 */
function absentPlayer(page, usual) {
  const { device, panels } = page;
  const session = device.manager;
  const table = device.tableOf(session);
  // On a player's own turn the prompt is the game's, and a seat to give back is a note above it.
  if (!session || !table || panels.name === "scores" || table.reading_scores || isDue(page)) return;
  const returned = seatToGiveBack(page, session, table) ?? howToGetSeatBack(table);
  if (returned) return returned;
  const absent = table.to_act
    .map((seat) => table.seats[seat])
    .find((who) => isAway(table, who) && !who.stand_in);
  if (!absent) return;
  const call = () => session.attempt(() => session.command("call-stand-in", { person: absent.person }));
  const may = mayCallStandIn(session, table, absent.seat);
  if (table.settings.slow) {
    const nudge = () => session.attempt(() => session.command("nudge", { person: absent.person }));
    const unalerted = page.alerts.offered && !page.alerts.on;
    return {
      prompt: say(`Waiting for ${namesOf(table, table.to_act)}.`, waitedInWords(session.waited)),
      // A shared device needs its own buttons, such as for hiding the cards.
      actions:
        table.shared || table.seat === null
          ? usual.actions
          : [
              unalerted && button("Alert me", () => panels.open("alerts")),
              page.alerts.exist && button("Nudge", nudge),
              may && button("Let a bot play", call),
            ],
    };
  }
  const soon = !may && hostIsAway(table) ? "After a minute, you can let a bot play." : "";
  return {
    prompt: [!soon && usual.prompt, " ", say(`${absent.name} is not connected.`, soon)],
    actions: may ? button("Let a bot play", call) : usual.actions,
  };
}

/**
 * What comes before the game's own prompt.
 * @param {Page} page
 * @param {Session} session
 * @param {Table} table
 * @returns {Prompt | undefined}
 */
function interruption(page, session, table) {
  const { question } = session;
  const { delay } = session.outbox;
  if (delay) return { prompt: say(delay[0], delay[1]), actions: [] };
  if (question) {
    const { move, reason } = question;
    const asking = move.verb === "ready" ? "Ready to go on" : page.layout.nameMove(table, move);
    return {
      prompt: say(`${asking}?`, reason || "Tap again to do it."),
      actions: [button("No", () => {}), button("Yes", () => page.play(move), "primary")],
    };
  }
  if (table.seat !== null && table.seats[table.seat].stand_in && !table.over) {
    return {
      prompt: say("A bot is playing for you.", "Take your seat back when you are ready."),
      actions: button("I’m back", () => session.dismissStandIn(), "primary"),
    };
  }
  // On a shared device, the seat that was given away may not be the one that is showing.
  return (
    page.device.sessions.map((each) => each.table && whileAway(page, each, each.table)).find(Boolean) ??
    undefined
  );
}

/**
 * @param {Page} page
 * @param {Prompt & Pick<Scene, "held">} scene
 * @param {boolean} [inPlay] Whether the felt is showing.
 */
export function actionBar(page, scene, inPlay = false) {
  const { active: session, manager } = page.device;
  const table = page.device.tableOf(session);
  const shown =
    (session && table?.you && interruption(page, session, table)) || absentPlayer(page, scene) || scene;
  const refusal = session?.refusal || manager?.refusal;
  const topic = refusal && page.explained[session?.refusalCode ?? ""];
  const why = topic && [
    differentlyButton(page, topic),
    button("Read the rule", () => page.panels.open("rules", topic), "why"),
  ];
  const hint = table && inPlay && hintButton(page, table);
  return h(
    "footer",
    { class: "dock" },
    table && lessonNote(table),
    table && proposalNote(page, table),
    table && newAddressNote(page, table),
    isDue(page) && returnedPlayerNote(page),
    table && inPlay && shown === scene && !refusal && hintNote(page, table),
    promptAndButtons(shown, { refusal, why, hint }),
    scene.held,
  );
}
