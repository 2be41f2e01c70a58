// What can be done about one person: by the host, or by that person.

import { h } from "../dom.js";
import { isHosting, personWith } from "../people.js";
import { button } from "../table/parts.js";
import { askToGiveSeatBack } from "../table/seat-recovery.js";
import { capitalised } from "../words.js";
import { latestAnswer } from "./answers.js";
import { choices, field, submit } from "./controls.js";
import { standing } from "./people.js";

/** @import { Person } from "../types.js" */
/** @import { PanelContext, Panel } from "./panels.js" */

/**
 * @param {PanelContext} context
 * @param {Person} who
 * @param {(command: string, args?: object) => () => Promise<void>} change
 */
function seatChoices(context, who, change) {
  const { panels, session, table } = context;
  const before = table.status === "waiting";
  const hosting = isHosting(table);
  const seats = table.seats.filter(({ seat, name }) =>
    before ? seat !== who.seat && (hosting || !name) : hosting && who.seat === undefined,
  );
  const buttons = seats.map(({ seat, name, bot }) => {
    const work = change("change-seat", { seat });
    const label = !name
      ? `Move to seat ${seat + 1}`
      : who.seat === undefined
        ? `Give them ${name}’s seat`
        : `Swap with ${name}`;
    if (before || bot) return button(label, () => panels.run(work));
    if (name?.toLowerCase() === who.name?.toLowerCase())
      return button(label, () => askToGiveSeatBack(context, session, table, who, table.seats[seat]));
    const warning = `${who.name} will see that hand and play it. ${name} will watch.`;
    return button(label, () => panels.decide({ question: `${label}?`, warning, yes: "Give the seat", work }));
  });
  const mayWatch = before && who.seat !== undefined && !who.bot;
  return [buttons, mayWatch && button("Just watch", () => panels.run(change("change-seat", { seat: null })))];
}

/** @type {Record<string, string>} */
const LEVELS = {
  casual: "Makes a beginner’s mistakes.",
  steady: "Plays with care.",
  expert: "Plays to win.",
  random: "Plays any legal move.",
};

/**
 * @param {PanelContext} context
 * @param {Person} who
 * @param {string} bot
 */
function levelChoice({ panels, session, redraw }, who, bot) {
  /** @type {string[]} */
  const offered = latestAnswer("bots", "", () => session.query("bots"), redraw)?.bots ?? Object.keys(LEVELS);
  // `random` is for testing bots against, and no company for a person.
  const names = offered.filter((name) => name !== "random" || name === bot);
  const gone = !offered.includes(bot) && `This server no longer has ${capitalised(bot)}, so Steady plays.`;
  return choices(
    "Level",
    Object.fromEntries(names.map((name) => [name, capitalised(name)])),
    bot,
    (name) => panels.run(() => session.command("change-bot", { person: who.person, bot: name })),
    gone || (LEVELS[bot] ?? "A bot that was added to this server."),
  );
}

/** @type {Panel} */
export function personPanel(context) {
  const { panels, device, table, subject: id } = context;
  const who = personWith(table, id);
  if (!who) return null;
  const hosting = isHosting(table);
  const own = device.sessionOf(id);
  const session = hosting ? context.session : (own ?? context.session);
  const { name, seat, bot } = who;
  const you = own && !table.shared;
  /** @type {(command: string, args?: object) => () => Promise<void>} */
  const change = (command, args) => async () => {
    await session.command(command, { person: id, ...args });
    panels.close();
  };
  const playing = table.status === "playing" && seat !== undefined && !bot;
  const newLink = {
    question: `A new link for ${name}?`,
    warning: `The old link stops working, on every device that ${you ? "you use" : "they use"}${own ? " but this one" : ""}.`,
    yes: "Make a new link",
    work: async () => panels.open("new-link", { name, token: await device.renew(session, seat ?? 0) }),
  };
  const handOver = {
    question: `Make ${name} the host?`,
    warning: `Only ${name} can then deal, and hand it back.`,
    yes: "Hand over",
    work: change("hand-over"),
  };
  const removal = {
    question: you ? "Leave the table?" : `Remove ${name}?`,
    warning: `${playing ? "A bot takes the seat and its cards. " : ""}${
      you
        ? "Your personal link stops working."
        : "Their personal link stops working. To keep them from coming back, close the table in the host’s controls."
    }`,
    yes: you ? "Leave" : "Remove",
    work: async () => {
      await change("remove")();
      if (own) device.letGo(own);
      device.unseated = "";
    },
  };
  const moveOff = {
    question: `Take ${name} off this device?`,
    warning: `${name} keeps the seat, and needs their personal link to play it elsewhere.`,
    yes: "Take them off",
    work: async () => {
      if (own) await context.alerts.forget(own.token);
      if (own) device.letGo(own);
      panels.close();
    },
  };
  const rename = (/** @type {Record<string, string>} */ fields) =>
    panels.run(change("rename", { name: fields.rename }));
  return {
    title: name ?? "",
    body: [
      standing(table, who),
      hosting && bot && levelChoice(context, who, bot),
      playing &&
        (who.stand_in
          ? button(
              own ? "Take the seat back" : "Stop the bot",
              () => panels.run(change("dismiss-stand-in")),
              "primary",
            )
          : button(`Let a bot play for ${you ? "me" : "them"}`, () => panels.run(change("call-stand-in")))),
      playing &&
        !own &&
        context.alerts.exist &&
        table.seat !== null &&
        table.to_act.includes(seat) &&
        button("Nudge them", () => panels.run(change("nudge"))),
      own && button("Choose a picture", () => panels.open("picture", id)),
      seatChoices(context, who, change),
      h(
        "form",
        { class: "inline", onSubmit: rename },
        field("rename", "Name", { value: name, maxlength: 40 }),
        submit("Save"),
      ),
      own &&
        device.tokens.length > 1 &&
        button("Show their personal link", () => panels.open("own-link", id)),
      own && device.tokens.length > 1 && button("Take them off this device", () => panels.decide(moveOff)),
      hosting &&
        !bot &&
        seat !== undefined &&
        button("Make a new personal link", () => panels.decide(newLink)),
      hosting &&
        !bot &&
        !who.host &&
        !table.club_night &&
        button("Make them the host", () => panels.decide(handOver)),
      bot && table.status === "waiting" && button("Remove the bot", () => panels.run(change("remove"))),
      !bot &&
        !who.host &&
        button(you ? "Leave the table" : "Remove from the table", () => panels.decide(removal), "grave"),
    ],
  };
}
