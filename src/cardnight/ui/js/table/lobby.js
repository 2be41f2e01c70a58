// Before the deal: the screen for joining by name, and the lobby for choosing seats and inviting others.

import { h, part } from "../dom.js";
import { rememberName, usualLevel, usualName } from "../memory.js";
import { choices, field } from "../panels/controls.js";
import { paceChoice } from "../panels/hosting.js";
import { invitation } from "../panels/links.js";
import { standing } from "../panels/people.js";
import { everyone, hostOf, isAway, isHosting } from "../people.js";
import { counted, listed, seatsOf } from "../words.js";
import { actionBar } from "./action-bar.js";
import { button, callLink, say } from "./parts.js";
import { picture } from "./pictures.js";
import { askToTakeOver, mayTakeOver } from "./seat-recovery.js";

/** @import { Session } from "../seat/session.js" */
/** @import { Child, Seat, Table } from "../types.js" */
/** @import { Page } from "./main.js" */

/**
 * @param {Table} table
 * @param {(seat: Seat) => Child} actions
 */
function seating(table, actions) {
  const inTeams = table.totals.length < table.seats.length;
  /** @param {Seat} seat */
  const place = (seat) => {
    const partners = seatsOf(table, seat.side).flatMap((each) => table.seats[each].name ?? []);
    const about = seat.name ? standing(table, seat) : partners.length > 0 && `With ${listed(partners)}`;
    return h(
      "li",
      { class: ["place row", seat.name ? "paper" : "free"], "data-key": seat.seat, "data-seat": seat.seat },
      h("span", { class: "number" }, h("span", { class: "unseen" }, "Seat "), seat.seat + 1),
      seat.name && picture(table, seat),
      h("span", { class: "sitter" }, h("strong", {}, seat.name ?? "Free seat"), h("span", {}, about)),
      h("span", { class: "row" }, actions(seat)),
    );
  };
  if (!inTeams) return h("ul", { class: "places stack tight" }, table.seats.map(place));
  return table.totals.map((_, side) =>
    h(
      "section",
      { class: "team stack tight" },
      h("h3", {}, `Team ${side + 1}`),
      h("ul", { class: "places stack tight" }, table.seats.filter((seat) => seat.side === side).map(place)),
    ),
  );
}

/**
 * @param {string} label
 * @param {string} which What tells it from its twins, for a screen reader.
 * @param {() => unknown} onTap
 * @param {string} [look]
 */
function seatButton(label, which, onTap, look) {
  return h(
    "button",
    { class: ["button", look], "data-key": label, "aria-label": `${label}: ${which}`, onTap },
    label,
  );
}

/** @param {Table} table */
function howToComeBack(table) {
  if (table.club_night) return "If a seat is yours, open your personal link, or ask the organiser for one.";
  const host = hostOf(table)?.name;
  const guests = table.seats.some((seat) => seat.name && !seat.bot && !seat.host);
  if (host && !guests)
    return `If you are ${host}, open your personal link. Whoever runs the server can make a new one, on the owner’s page.`;
  const ifHost = host ? ` If you are ${host}, any other player can.` : "";
  return `If a seat is yours, tap your name below, and ${host ?? "the organiser"} can give it back.${ifHost}`;
}

/**
 * For a visitor who has not said who they are.
 * @param {Page} page
 * @param {Session} session
 * @param {Table} table
 */
export function joinScreen({ device }, session, table) {
  const host = hostOf(table);
  const free = table.status === "waiting" && table.seats.some((seat) => !seat.name);
  /** @type {(command: "sit" | "watch", seat?: number) => () => unknown} */
  const enter = (command, seat) => async () => {
    const input = /** @type {HTMLInputElement} */ (part("#name"));
    const name = input.value.trim().replace(/\s+/g, " ");
    const namesake = everyone(table).some((each) => each.name?.toLowerCase() === name.toLowerCase());
    // Another tab has come in already. Only a second player at this device needs more than its place.
    if (device.fromOtherTabs.length && (command === "watch" || namesake || !name)) return device.add([]);
    const entered = await session.attempt(async () => {
      if (!name) throw new Error("First type your name.");
      if (command === "sit" && namesake) {
        throw new Error(
          `${name} is here already. If that is you, tap Just watch, and you can be given your seat back. If not, add an initial.`,
        );
      }
      rememberName(name);
      device.add([(await session.command(command, { name, seat })).token]);
    });
    if (!entered) input.focus();
  };
  const mayAskFor = (/** @type {Seat} */ place) => isAway(table, place) && !table.club_night && !table.over;
  /** Watching under a player's name is what asks for their seat. @param {string} name */
  const comeBackAs = (name) => () => {
    /** @type {HTMLInputElement} */ (part("#name")).value = name;
    return enter("watch")();
  };
  /** @param {Seat} place */
  const seatAction = (place) => {
    if (!place.name)
      return seatButton("Sit here", `seat ${place.seat + 1}`, enter("sit", place.seat), "primary");
    return (
      mayAskFor(place) && seatButton("This is me", place.name, comeBackAs(place.name), free ? "" : "primary")
    );
  };
  const problem = session.refusal || device.unseated;
  const why = table.status === "waiting" ? "Every seat is taken" : "The game has started";
  return h(
    "main",
    { class: "lobby door", "data-key": "door" },
    h(
      "h2",
      {},
      host
        ? `${host.name} invites you to ${table.rules.name}`
        : `${table.organiser_hosts ? "A" : "Your"} table for ${table.rules.name}`,
    ),
    h(
      "form",
      // With a choice to make, Enter only puts the keyboard away.
      { class: "paper", onSubmit: free ? () => part("#name").blur() : enter("watch") },
      field("name", "Your name", {
        value: usualName(),
        maxlength: 40,
        autocomplete: "given-name",
        enterkeyhint: "done",
      }),
      problem && h("p", { class: "alert", role: "alert" }, problem),
      !free && h("p", {}, `${why}, but you can watch.`),
      (!free || device.unseated) && h("p", {}, howToComeBack(table)),
      !free &&
        h(
          "button",
          { class: ["button", !table.seats.some(mayAskFor) && "primary"], type: "submit" },
          "Watch",
        ),
    ),
    h("h2", {}, free ? "Choose a seat" : "At the table"),
    h("div", { class: "seating stack" }, seating(table, seatAction)),
    free && (host || table.organiser_hosts) && button("Just watch", enter("watch"), "quiet"),
  );
}

/**
 * @param {Page} page
 * @param {Session} session
 * @param {Table} table
 */
function dealing(page, session, table) {
  const empty = table.seats.filter((seat) => !seat.name);
  const host = hostOf(table)?.name ?? "The organiser";
  const waiting = empty.length
    ? `Waiting for ${counted(empty.length, "more player")}.`
    : "Every seat is taken.";
  if (!isHosting(table)) {
    const takeOver = () => askToTakeOver(page, session, table);
    return {
      prompt: say(waiting, `${host} will deal.`),
      actions: mayTakeOver(table) && !table.settings.slow && button("Take over as the host", takeOver),
    };
  }
  const fill = async () => {
    for (const { seat } of empty) await session.command("seat-bot", { bot: usualLevel(), seat });
  };
  return {
    prompt: say(waiting, empty.length ? "Send them the link, or add bots." : "Deal when everyone is ready."),
    actions: [
      button("Fill with bots", () => session.attempt(fill), empty.length ? "" : "unready"),
      button(
        "Deal",
        () => session.attempt(() => session.command("start")),
        empty.length ? "unready" : "primary",
      ),
    ],
  };
}

/**
 * @param {Page} page
 * @param {Session} session
 * @param {Table} table
 */
export function lobbyScreen(page, session, table) {
  const { device, panels } = page;
  const hosting = isHosting(table);
  /** @type {(command: string, args: object) => () => unknown} */
  const post = (command, args) => () => session.attempt(() => session.command(command, args));
  /** @param {Seat} place */
  const actions = ({ seat, name, person }) => {
    const which = `seat ${seat + 1}`;
    if (name) {
      const mayChange = hosting || device.sessionOf(person);
      return mayChange && seatButton("Change", name, () => panels.open("person", person));
    }
    return [
      (!hosting || table.seat === null) &&
        seatButton("Sit here", which, post("change-seat", { person: table.you?.person, seat })),
      hosting && seatButton("Add a bot", which, post("seat-bot", { bot: usualLevel(), seat })),
      seatButton("Share this device", which, () => panels.open("companion", seat)),
    ];
  };
  const sizes = Object.fromEntries(table.player_counts.map((count) => [count, String(count)]));
  const watchers = table.watchers.map(({ name, person }) =>
    hosting ? button(name ?? "", () => panels.open("person", person), "quiet") : h("span", {}, name),
  );
  return [
    h(
      "main",
      { class: "lobby", "data-key": "lobby" },
      h(
        "div",
        { class: "seating stack" },
        h("h2", {}, "At the table"),
        seating(table, actions),
        table.seat !== null && button("Choose my picture", () => panels.open("picture"), "quiet"),
        button("Read the rules", () => panels.open("rules"), "quiet"),
        watchers.length > 0 && h("p", { class: "row" }, "Watching:", watchers),
        hosting &&
          table.player_counts.length > 1 &&
          choices("Players", sizes, String(table.seats.length), (count) =>
            post("resize", { players: Number(count) })(),
          ),
        hosting && paceChoice(table, (changes) => post("settings", { changes })()),
        table.settings.slow && !hosting && h("p", {}, "This game is played a turn a day."),
        table.settings.slow &&
          page.alerts.offered &&
          !page.alerts.on &&
          button("Alert me when it is my turn", () => panels.open("alerts"), "quiet"),
      ),
      h(
        "section",
        { class: "paper invitation stack" },
        h("h2", {}, "Invite the others"),
        invitation(page, table),
        callLink(table, "Join the video call"),
        hosting &&
          button(table.settings.call ? "Change the video call" : "Attach a video call", () =>
            panels.open("call"),
          ),
      ),
    ),
    actionBar(page, dealing(page, session, table)),
  ];
}
