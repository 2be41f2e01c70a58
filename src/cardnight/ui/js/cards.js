// A card on screen, and its name.

import { h } from "./dom.js";

export const HIDDEN = "??";
export const NUMBERS = ["", "a", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/** @type {Record<string, string>} */
const WORDS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
/** @type {Record<string, string>} */
const SUITS = { c: "clubs", d: "diamonds", h: "hearts", s: "spades" };

/** @param {string} text */
export function cardsOf(text) {
  return text.split(/[\s/]+/).filter(Boolean);
}

/**
 * One card less for each that has gone.
 * @type {(cards: string[], gone: string[]) => string[]}
 */
export function without(cards, gone) {
  const left = [...cards];
  for (const name of gone) if (left.includes(name)) left.splice(left.indexOf(name), 1);
  return left;
}

/** @param {string} card */
export function rankOf(card) {
  return card === "Jo" ? card : card[0];
}

/** @param {string} card */
export function spoken(card) {
  if (card === HIDDEN) return "face-down card";
  return card === "Jo" ? "joker" : `${spokenRank(card)} of ${spokenSuit(card)}`;
}

/**
 * Such as "ace" or "10".
 * @param {string} card
 */
export function spokenRank(card) {
  return card === "Jo" ? "joker" : (WORDS[card[0]] ?? card[0]);
}

/** @param {string} card */
export function spokenSuit(card) {
  return SUITS[card[1]];
}

/** @param {string} card A card, or its rank alone. */
function rankWord(card) {
  return NUMBERS[Number(spokenRank(card))] ?? spokenRank(card);
}

/** @param {string} card */
export function pluralRank(card) {
  return `${rankWord(card).replace(/x$/, "xe")}s`;
}

/**
 * Such as "three kings" or "an eight".
 * @param {string[]} cards Of one rank.
 */
export function countedRank(cards) {
  const word = rankWord(cards[0]);
  if (cards.length === 1) return `${"A8".includes(cards[0][0]) ? "an" : "a"} ${word}`;
  return `${NUMBERS[cards.length] ?? cards.length} ${pluralRank(cards[0])}`;
}

/**
 * A card within a sentence.
 * @param {string} card
 */
export function named(card) {
  return `${card === HIDDEN || card === "Jo" ? "a" : "the"} ${spoken(card)}`;
}

/**
 * @param {string} name
 * @param {{wild?: boolean, vars?: Record<string, number>}} [look]
 */
export function card(name, { wild, vars } = {}) {
  return h(
    "svg",
    {
      class: ["card", wild && "wild"],
      viewBox: "0 0 100 140",
      role: "img",
      "aria-label": spoken(name),
      "data-card": name,
      vars,
    },
    h("use", { href: `#card-${name === HIDDEN ? "back" : name}` }),
  );
}
