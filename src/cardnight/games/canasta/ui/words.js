// The Canasta family's moves in words.

import {
  countedRank,
  HIDDEN,
  NUMBERS,
  named,
  pluralRank,
  rankOf,
  spoken,
  spokenRank,
} from "../../../ui/js/cards.js";
import { sortedNames } from "../../../ui/js/melds/order.js";
import { cardsIn } from "../../../ui/js/moves.js";
import { counted, listed, nameOf } from "../../../ui/js/words.js";

/** @import { Group, Move, TableEvent } from "../../../ui/js/types.js" */
/** @import { CanastaTable } from "./types.js" */

/**
 * The cards of a meld or a take, such as "three kings and a joker". Suits count only in sequences.
 * @param {CanastaTable} table
 * @param {Move} move
 */
function laid({ facts: { wilds } }, { groups = [] }) {
  /** @param {Group} group */
  const isRun = ({ cards, sequence }) =>
    sequence || new Set(cards.map(rankOf).filter((rank) => !wilds.includes(rank))).size > 1;
  const runs = groups.filter(isRun).map(({ cards, sequence }) => {
    const run = sortedNames(cards, "rising", wilds);
    return sequence ? listed(run.map(named)) : `the ${spokenRank(run[0])} to ${spoken(run[run.length - 1])}`;
  });
  const others = groups.flatMap((group) => (isRun(group) ? [] : group.cards));
  const ranks = [...new Set(others.map(rankOf))];
  const sets = ranks.map((rank) => countedRank(others.filter((name) => rankOf(name) === rank)));
  return listed([...runs, ...(sets.length ? [listed(sets)] : [])]);
}

/**
 * @param {string[]} cards
 * @param {string} colour
 * @param {string} suits
 */
function threesOf(cards, colour, suits) {
  const count = cards.filter((name) => suits.includes(name[1])).length;
  return count ? [`${NUMBERS[count] ?? count} ${colour} three${count > 1 ? "s" : ""}`] : [];
}

/**
 * @param {CanastaTable} table
 * @param {TableEvent} event
 */
function mainDeed(table, { offer: move, transfers }) {
  const { verb } = move;
  const taken = transfers.filter(({ source }) => source === "discards").flatMap(({ cards }) => cards);
  if (move.target === "top") return `drew ${named(taken[0])} from the pile, and the rest from the stock`;
  if (move.target === "pile") return `took ${counted(taken.length, "card")} from the pile`;
  if (verb === "join") return `joined two melds of ${pluralRank(move.target)}`;
  if (verb === "draw") {
    const drawn = transfers.find(({ source }) => source === "stock")?.cards;
    if (!drawn) return "found the stock empty";
    return `drew ${drawn.includes(HIDDEN) || table.shared ? counted(drawn.length, "card") : listed(drawn.map(named))}`;
  }
  if (verb === "take")
    return `took ${counted(taken.length, "card")} from the pile, melding ${laid(table, move)}`;
  if (verb === "meld") return `melded ${laid(table, move)}`;
  if (verb === "lay") return "laid out a three";
  if (verb === "special") return "showed a special hand";
  if (verb === "discard") return `discarded ${named(cardsIn(move)[0])}`;
  return { ask: "asked to go out", choose: "chose a hand", pass: "passed" }[verb] ?? `answered ${verb}`;
}

/**
 * @param {CanastaTable} table
 * @param {TableEvent} event
 */
export function describeEvent(table, event) {
  const { transfers, seat } = event;
  // A discard can bring the next player to their knee, foot or talon.
  const sequels = table.seats.map((each) => {
    const threes = transfers.filter(
      ({ source, target }) => source === `hand ${each.seat}` && target.startsWith("threes"),
    );
    const cards = threes.flatMap((each) => each.cards).slice(event.offer.verb === "lay" ? 1 : 0);
    const colours = [...threesOf(cards, "red", "hd"), ...threesOf(cards, "black", "sc")];
    return [
      transfers.some(({ target }) => target === `talon ${each.seat}`) && "got a talon",
      ...["knee", "foot", "talon"].map(
        (name) => transfers.some(({ source }) => source === `${name} ${each.seat}`) && `took up the ${name}`,
      ),
      cards.length > 0 && `laid out ${listed(colours)}`,
    ].flatMap((words) => words || []);
  });
  const own = sequels[seat].length ? `, and ${listed(sequels[seat])}` : "";
  const others = sequels.map((words, each) =>
    each !== seat && words.length ? ` ${nameOf(table, each)} ${listed(words)}.` : "",
  );
  const reshuffled = transfers.some(({ target }) => target === "stock")
    ? " The pile was shuffled into the stock."
    : "";
  return `${mainDeed(table, event)}${own}.${others.join("")}${reshuffled}`;
}

/**
 * @param {CanastaTable} table
 * @param {Move} move
 */
export function nameMove(table, move) {
  const { verb, packet } = move;
  if (verb === "discard") return `Discard ${named(cardsIn(move)[0])}`;
  if (verb === "join") return `Join the ${pluralRank(move.target)}`;
  if (move.target) return move.target === "top" ? "Draw with the top card" : "Take the pile";
  // A hint marks its cards, and a long list of them would crowd the table.
  if (verb === "meld" && new Set(cardsIn(move).map(rankOf)).size > 3)
    return `Meld ${cardsIn(move).length} cards`;
  if (verb === "meld") return `Meld ${laid(table, move)}`;
  /** @type {Record<string, string>} */
  const names = {
    draw: "Draw from the stock",
    take: "Take the pile",
    ask: "Ask to go out",
    lay: "Lay out your three",
    pass: "Keep your card, and pass",
    special: "Show your special hand",
    choose: `Choose packet ${packet}`,
  };
  return names[verb] ?? `Answer ${verb}`;
}

/** @type {import("../../../ui/js/melds/staging.js").DoubtInWords} */
export function doubtInWords(_table, { code, meld }) {
  if (code === "fits") return `It fits your ${meld}.`;
  return code === "freezes" ? "It is wild, and will freeze the pile." : "It is wild.";
}
