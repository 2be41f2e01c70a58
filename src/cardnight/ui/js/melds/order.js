// The orders in which a player may like to hold a hand.

import { rankOf } from "../cards.js";

/**
 * Wilds go last, except that "falling" is the whole hand the other way round.
 * @template {{name: string}} Card
 * @param {Card[]} cards
 * @param {string} order "rising", "falling", "suits" or "sets".
 * @param {string[]} wilds Their ranks.
 */
export function sorted(cards, order, wilds) {
  /** @param {Card} card */
  const place = ({ name }) => {
    if (wilds.includes(rankOf(name))) return 1000 + wilds.indexOf(rankOf(name));
    const height = "23456789TJQKA".indexOf(name[0]);
    // The suits alternate in colour.
    if (order === "suits") return "shcd".indexOf(name[1]) * 13 + height;
    const alike = order === "sets" ? cards.filter((each) => rankOf(each.name) === rankOf(name)).length : 0;
    return height - 13 * alike;
  };
  /** @param {Card} card */
  const suit = ({ name }) => "sdch".indexOf(name[1]);
  const way = order === "falling" ? -1 : 1;
  return [...cards].sort((a, b) => way * (place(a) - place(b) || suit(a) - suit(b)));
}

/** @type {(names: string[], order: string, wilds: string[]) => string[]} */
export function sortedNames(names, order, wilds) {
  const cards = names.map((name) => ({ name }));
  return sorted(cards, order, wilds).map(({ name }) => name);
}
