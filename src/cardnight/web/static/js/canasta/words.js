// The Canasta family's moves in words.

import { cardsOf, HIDDEN, named, rankOf } from "../cards.js";
import { counted, listed, nameOf } from "../words.js";

/** @import { TableEvent } from "../types.js" */
/** @import { CanastaTable } from "./types.js" */

const NUMBERS = ["", "a", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
/** @type {Record<string, string>} */
const RANKS = { A: "ace", T: "ten", J: "jack", Q: "queen", K: "king", Jo: "joker" };

/**
 * Such as "three kings and a joker". Suits count only in sequences.
 * @param {CanastaTable} table
 * @param {string[]} cards
 */
function byRank({ rules }, cards) {
  if (rules.sequences) return listed(cards.map(named));
  const ranks = cards.map(rankOf);
  const parts = [...new Set(ranks)].map((rank) => {
    const count = ranks.filter((each) => each === rank).length;
    const word = RANKS[rank] ?? NUMBERS[Number(rank)];
    if (count === 1) return `${"A8".includes(rank) ? "an" : "a"} ${word}`;
    return `${NUMBERS[count] ?? count} ${word}${word === "six" ? "es" : "s"}`;
  });
  return listed(parts);
}

/**
 * @param {CanastaTable} table
 * @param {TableEvent} event
 */
function mainDeed(table, { move, transfers }) {
  const [verb, rest] = move.split(" ");
  /** @type {(end: "source" | "target", place: string) => string[]} */
  const cardsAt = (end, place) =>
    transfers.filter((each) => each[end].startsWith(place)).flatMap(({ cards }) => cards);
  const melded = byRank(table, cardsAt("target", "meld"));
  if (verb === "draw") {
    const drawn = transfers.find(({ source }) => source === "stock")?.cards;
    if (!drawn) return "found the stock empty";
    return `drew ${drawn.includes(HIDDEN) || table.shared ? counted(drawn.length, "card") : listed(drawn.map(named))}`;
  }
  if (verb === "take")
    return `took ${counted(cardsAt("source", "discards").length, "card")} from the pile, melding ${melded}`;
  if (verb === "meld") return `melded ${melded}`;
  if (verb === "discard") return `discarded ${named(rest)}`;
  return { ask: "asked to go out", choose: "chose a hand" }[verb] ?? `answered ${verb}`;
}

/**
 * @param {CanastaTable} table
 * @param {TableEvent} event
 */
export function deed(table, event) {
  const { transfers, seat } = event;
  // A discard can bring the next player to their foot.
  const sequels = table.seats.map((each) => {
    const threes = transfers.filter(
      ({ source, target }) => source === `hand ${each.seat}` && target.startsWith("threes"),
    );
    const count = threes.flatMap(({ cards }) => cards).length;
    return [
      transfers.some(({ source }) => source === `foot ${each.seat}`) && "took up the foot",
      count > 0 && `laid out ${NUMBERS[count] ?? count} red three${count > 1 ? "s" : ""}`,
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
 * @param {string} move
 */
export function proposal(table, move) {
  const [verb, rest] = move.split(" ");
  if (verb === "discard") return `Discard ${named(rest)}?`;
  if (verb === "meld") return `Meld ${byRank(table, cardsOf(move.replace(/^meld|\w+:|,/g, "")))}?`;
  /** @type {Record<string, string>} */
  const questions = {
    draw: "Draw from the stock?",
    take: "Take the pile?",
    ask: "Ask to go out?",
    choose: `Choose packet ${rest}?`,
  };
  return questions[verb] ?? `Answer ${verb}?`;
}
