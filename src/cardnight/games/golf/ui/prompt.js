// The line that says whose turn it is in Golf, and what they can do.

import { isOffered } from "../../../ui/js/moves.js";
import { say } from "../../../ui/js/table/parts.js";
import { capitalised, counted, nameOf, namesOf, yourTurn } from "../../../ui/js/words.js";

/** @import { GolfTable } from "./layout.js" */

/**
 * @param {GolfTable} table
 * @param {boolean} firstLook
 */
export function prompt(table, firstLook) {
  const { view, offers, rules, seat } = table;
  const flipping = table.facts.grids.some((grid) => grid.flips_owed || grid.peeks_owed);
  if (firstLook)
    return say(rules.peeks ? "Remember these cards." : "Remember your bottom row.", "You get one look.");
  if (seat === null || !offers.length) {
    if (flipping)
      return `Waiting for ${namesOf(table, table.to_act)} to ${rules.peeks ? "look at their cards" : "turn cards up"}.`;
    return `${nameOf(table, view.turn)} is ${view.ender === undefined ? "playing" : "having a last turn"}.`;
  }
  if (isOffered(table, "peek"))
    return say(
      `Look at ${counted(table.facts.grids[seat].peeks_owed, "card")}.`,
      "Tap one. Only you will see it.",
    );
  if (flipping) {
    const owed = table.facts.grids[seat].flips_owed;
    const started = owed < rules.opening_flips;
    const where = rules.flips_in_one_column ? ` in ${started ? "the same" : "one"} column` : "";
    return say(
      `${table.shared ? `${nameOf(table, seat)}, turn` : "Turn"} up ${counted(owed, started ? "more card" : "card")}${where}.`,
      rules.flips_apart === "anywhere"
        ? "Tap a card of your grid."
        : `Tap them in different ${rules.flips_apart}.`,
    );
  }
  if (view.phase === "flip") {
    return say(
      "Now turn up a card.",
      isOffered(table, "pass") ? "Tap a face-down one, or pass." : "Tap a face-down one.",
    );
  }
  if (view.phase !== "draw") {
    const which = rules.face_up_locked ? "the face-down card" : "the card";
    return say(
      yourTurn(table),
      `Tap ${which} to replace${isOffered(table, "discard") ? ", or discard" : ""}.`,
    );
  }
  const ways = [
    isOffered(table, "draw") && "draw from the stock",
    isOffered(table, "take") && "take the discard",
    isOffered(table, "flip") && "turn up a card",
    isOffered(table, "knock") && "knock to end the hole",
  ].filter(Boolean);
  const choice = `${ways.join(", or ")}.`;
  const lead =
    view.ender === undefined
      ? yourTurn(table)
      : `${nameOf(table, view.ender)} ended the hole. Your last turn.`;
  return say(lead, capitalised(choice));
}
