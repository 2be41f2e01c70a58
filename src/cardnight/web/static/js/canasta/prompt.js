// The line that says whose turn it is in the Canasta family, and the buttons beside it.

import { rankOf } from "../cards.js";
import { h } from "../dom.js";
import { button, say } from "../table/parts.js";
import { counted, nameOf, namesOf, yourTurn } from "../words.js";

/** @import { Scene } from "../types.js" */
/** @import { Turn } from "./turn.js" */
/** @import { CanastaTable } from "./types.js" */

/** @typedef {Pick<Scene, "prompt" | "actions">} Offer */

/**
 * @param {Turn} turn
 * @returns {Offer}
 */
export function offer(turn) {
  const { table, controls } = turn;
  if (!table.legal.length) return { prompt: waiting(table), actions: [] };
  if (table.view.choosing.length) {
    return { prompt: say("Choose your hand.", "Tap one packet. The other will be your foot."), actions: [] };
  }
  if (table.view.asking !== undefined) {
    return {
      prompt: say(`${nameOf(table, table.view.turn)} asks: may I go out?`, "Your answer is binding."),
      actions: [
        button("No", () => controls.play("no"), table.legal.includes("no") ? "" : "unready"),
        button("Yes, go out", () => controls.play("yes"), "primary"),
      ],
    };
  }
  if (turn.staging.groups.length) return setOut(turn);
  return turn.drawing ? drawing(turn) : playing(turn);
}

/** @param {CanastaTable} table */
function waiting(table) {
  const { view, seat } = table;
  if (view.choosing.length) return `Waiting for ${namesOf(table, view.choosing)} to choose a hand.`;
  if (view.asking !== undefined)
    return `${nameOf(table, view.turn)} asked to go out. ${nameOf(table, view.asking)} is answering.`;
  const footNext = seat !== null && !view.hands[seat] && view.feet[seat];
  const doing = `${nameOf(table, view.turn)} is ${view.must_go_out ? "going out" : "playing"}.`;
  return footNext ? `${doing} This is your foot: you take it up on your next turn.` : doing;
}

/**
 * @param {Turn} turn
 * @returns {Offer}
 */
function drawing(turn) {
  const { facts, view, rules } = turn.table;
  const mayTake = turn.listed("take").length > 0;
  const runsOut = view.stock_size < facts.draw && (rules.empty_stock === "end" || view.reshuffled);
  const draw = runsOut
    ? "The stock has run out, so drawing ends the round"
    : `Draw ${counted(facts.draw, "card")}`;
  return {
    prompt: say(yourTurn(turn.table), mayTake ? `${draw}, or take ${facts.take} from the pile.` : `${draw}.`),
    actions: [
      button("Draw", () => turn.draw(), "primary"),
      button("Take the pile", () => turn.startTake(), mayTake ? "primary" : "unready"),
    ],
  };
}

/**
 * @param {Turn} turn
 * @returns {Offer}
 */
function playing(turn) {
  const { table, staging, side, controls } = turn;
  const { view } = table;
  const chosen = staging.chosen.length;
  const mayAsk = table.legal.includes("ask");
  let prompt = say(yourTurn(table), "Tap cards to meld, or one to discard.");
  if (view.must_go_out)
    prompt = say(view.answer ? "The answer is yes." : yourTurn(table), "Now go out: play all your cards.");
  else if (view.answer) prompt = say("The answer is no.", "Play on, and end your turn with a discard.");
  else if (mayAsk) prompt = say("You could go out.", "Ask your partner, or play on.");
  else if (side.minimum !== null) prompt = say(yourTurn(table), "Tap cards to open with, or one to discard.");
  else if (chosen) prompt = say(yourTurn(table), whatToTap(turn));
  else if (view.foot_is_new) prompt = say("You are in your foot.", "Tap cards to meld, or one to discard.");
  return {
    prompt,
    actions: [
      mayAsk && button("Ask to go out", () => controls.play("ask"), "primary"),
      view.must_go_out && turn.listed("meld").length > 0 && button("Show me how", () => turn.showWayOut()),
      button("Meld", () => turn.meld(), turn.mayMeld ? "primary" : "unready"),
      button("Discard", () => turn.discard(), chosen === 1 ? "primary" : "unready"),
    ],
  };
}

/** @param {Turn} turn */
function whatToTap(turn) {
  const ways = [
    turn.mayMeld && "Meld",
    turn.side.melds.some((meld) => turn.mayAddTo(meld)) && "a lit meld",
    turn.staging.chosen.length === 1 && "Discard",
  ].filter(Boolean);
  return ways.length ? `Tap ${ways.join(", or ")}.` : "Tap more cards, or tap one again to let it go.";
}

/**
 * @param {Turn} turn
 * @returns {Offer}
 */
function setOut(turn) {
  const { table, staging, side } = turn;
  const cards = staging.groups.flatMap((group) => group.cards);
  const points = cards.reduce((sum, { name }) => sum + table.rules.values[rankOf(name)], 0);
  const { minimum } = side;
  const meter =
    typeof minimum === "number" &&
    minimum > 0 &&
    h(
      "span",
      { class: "meter", vars: { filled: `${(100 * points) / minimum}%` } },
      `${points} of ${minimum}`,
    );
  const verdict = staging.verdicts.of(staging.move());
  const ready = verdict?.legal;
  const finish = staging.taking ? "Take it" : "Lay down";
  let next = ready ? `Ready. Tap ${finish}, or add more cards first.` : verdict?.message;
  if (meter && verdict?.code === "opening-too-low")
    next = "Not enough to open yet. Tap more cards, then Add meld.";
  return {
    prompt: [meter, next],
    actions: [
      button("Take back", () => staging.setOut([])),
      button("Add meld", () => turn.meld(), staging.chosen.length ? "primary" : "unready"),
      button(finish, () => turn.lay(), ready ? "primary" : "unready"),
    ],
  };
}
