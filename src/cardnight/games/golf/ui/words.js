// Golf's moves in words.

import { HIDDEN, named } from "../../../ui/js/cards.js";

/** @import { Move, TableEvent } from "../../../ui/js/types.js" */
/** @import { GolfTable } from "./layout.js" */

/**
 * @param {GolfTable} table
 * @param {TableEvent} event
 */
export function describeEvent({ rules, shared }, { offer: { verb, slot }, transfers }) {
  const [first, second] = transfers.filter(({ target }) => target !== "stock").map(({ cards }) => cards[0]);
  // Played from memory, the log must not do the remembering.
  const secret = first === HIDDEN || rules.from_memory || rules.swaps_stay_down;
  if (verb === "flip") return `turned up ${named(first)} in slot ${slot}.`;
  if (verb === "peek") return `looked at the card in slot ${slot}.`;
  if (verb === "draw") return secret || shared ? "drew from the stock." : `drew ${named(first)}.`;
  if (verb === "take") return `took ${named(first)} from the pile.`;
  if (verb === "discard") return `discarded ${named(first)}.`;
  if (verb === "swap")
    return `put ${secret ? "a card" : named(first)} in slot ${slot}, and threw ${named(second)}.`;
  return verb === "knock" ? "knocked." : "passed.";
}

/**
 * @param {GolfTable} table
 * @param {Move} move
 */
export function nameMove({ view }, { verb, slot }) {
  /** @type {Record<string, string>} */
  const names = {
    flip: `Turn up slot ${slot}`,
    peek: `Look at slot ${slot}`,
    draw: "Draw from the stock",
    take: "Take the discard",
    swap: `Put ${named(view.holding || HIDDEN)} in slot ${slot}`,
    discard: `Discard ${named(view.holding || HIDDEN)}`,
    knock: "Knock, and end the hole",
  };
  return names[verb] ?? "Pass";
}
