// Melds, books and red threes as they lie on the table.

import { card, cardsOf, rankOf } from "../cards.js";
import { h } from "../dom.js";
import { counted } from "../words.js";

/** @import { Group } from "./staging.js" */
/** @import { CanastaFacts, Meld } from "./types.js" */

/**
 * A card, tinted if it is wild.
 * @param {CanastaFacts} facts
 * @param {string} name
 * @param {Record<string, number>} [vars]
 */
export function tinted(facts, name, vars) {
  return card(name, { wild: facts.wilds.includes(rankOf(name)), vars });
}

/**
 * The card on top of a squared book: red for a clean one, black for a dirty one.
 * @param {Meld} book
 */
function cover({ cards, rank, kind }) {
  if (rank === null || kind === "wild") return cards[cards.length - 1];
  const suits = kind === "dirty" ? "sc" : "hd";
  return cards.find((name) => rankOf(name) === rank && suits.includes(name[1])) ?? rank + suits[0];
}

/**
 * @param {CanastaFacts} facts
 * @param {Meld} meld
 * @param {{place: string, inviting?: boolean, onTap?: () => unknown}} options
 */
export function meldTile(facts, meld, { place, inviting, onTap }) {
  const size = meld.cards.length;
  const wilds = meld.kind === "dirty" ? meld.cards.filter((name) => rankOf(name) !== meld.rank) : [];
  const spread = meld.rank === null && !meld.book;
  // Wilds go underneath, where their tinted edges show, and leave a natural on top to name the meld.
  const cards = meld.book ? [cover(meld)] : [...wilds, ...meld.cards.filter((name) => !wilds.includes(name))];
  const what = meld.book ? `${meld.kind} book: ${meld.name}` : meld.name;
  return h(
    onTap ? "button" : "div",
    {
      class: ["meld", meld.book && `book ${meld.kind}`, spread && "spread", inviting && "inviting"],
      "data-key": place,
      "data-place": place,
      role: !onTap && "group",
      "aria-label": `${what}, ${counted(size, "card")}${wilds.length ? `, ${counted(wilds.length, "wild")}` : ""}`,
      onTap,
    },
    cards.map((name, index) => tinted(facts, name, { below: cards.length - 1 - index, along: index })),
    !spread &&
      h(
        "span",
        { class: "badge" },
        meld.book ? `✓${size}` : [size, wilds.length > 0 && h("i", {}, "★".repeat(wilds.length))],
      ),
  );
}

/**
 * A side's melds: the books, then the unfinished ones, each in the order of a hand.
 * @param {CanastaFacts} facts
 * @param {number} side
 * @param {(meld: Meld) => {inviting: boolean, onTap: () => unknown}} [tappable]
 */
export function meldTiles(facts, side, tappable) {
  /** @param {Meld} meld */
  const order = ({ book, rank }) =>
    (book ? 0 : 100) + (rank && rank !== "Jo" ? "3456789TJQKA".indexOf(rank) : 50);
  return facts.sides[side].melds
    .map((meld, index) => ({ meld, place: `meld ${side} ${index + 1}` }))
    .sort((a, b) => order(a.meld) - order(b.meld))
    .map(({ meld, place }) => meldTile(facts, meld, { place, ...tappable?.(meld) }));
}

/**
 * @param {string} text
 * @param {number} side
 */
export function redThrees(text, side) {
  const cards = cardsOf(text);
  const attributes = {
    class: "meld spread threes",
    "data-key": "threes",
    "data-place": `threes ${side}`,
    role: "group",
  };
  return (
    cards.length > 0 &&
    h(
      "div",
      { ...attributes, "aria-label": counted(cards.length, "red three") },
      cards.slice(-4).map((name, along) => card(name, { vars: { along } })),
      h("span", { class: "badge" }, cards.length),
    )
  );
}

/**
 * A group that is set out but not laid. Its cards still count as lying in the hand.
 * @param {CanastaFacts} facts
 * @param {Group} group
 * @param {number} seat
 * @param {() => unknown} onTap
 */
export function stagedTile(facts, group, seat, onTap) {
  // However many cards it has, it is no wider than a book's worth.
  const vars = { spread: Math.min(0.47, 3.3 / group.cards.length) };
  return h(
    "button",
    { class: "meld spread staged inviting", "data-key": "staged", "data-place": `hand ${seat}`, vars, onTap },
    group.cards.map(({ name }, along) => tinted(facts, name, { along })),
  );
}
