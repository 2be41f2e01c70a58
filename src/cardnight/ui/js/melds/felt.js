// What lies on the felt in every game with melds: the piles, the groups that are set out, and other hands.

import { card, cardsOf, HIDDEN, rankOf } from "../cards.js";
import { h } from "../dom.js";
import { isOffered } from "../moves.js";
import { discards, namePlate, stock } from "../table/parts.js";
import { counted } from "../words.js";
import { fromHand } from "./dragging.js";

/** @import { Attributes, Dragged } from "../dom.js" */
/** @import { Tappable } from "../table/parts.js" */
/** @import { Child, Group, Table } from "../types.js" */
/** @import { Staging } from "./staging.js" */

/** @typedef {{wilds: string[]}} Facts The ranks that are wild. */

/**
 * A card, tinted if it is wild.
 * @param {Facts} facts
 * @param {string} name
 * @param {Record<string, number>} [vars]
 */
export function tinted(facts, name, vars) {
  return card(name, { wild: facts.wilds.includes(rankOf(name)), vars });
}

/**
 * A player's name, and how many cards they hold.
 * @param {Table} table
 * @param {number} seat
 * @param {Child[]} details
 */
export function playerPlate(table, seat, ...details) {
  const size = cardsOf(table.view.hands[seat]).length;
  const hand = {
    class: "packet",
    "data-place": seat !== table.seat && `hand ${seat}`,
    role: "img",
    "aria-label": `${counted(size, "card")} in hand`,
  };
  return namePlate(table, seat, h("span", hand, card(HIDDEN), size), details);
}

/**
 * A hand or a packet laid open, in a replay.
 * @param {Facts} facts
 * @param {string} place
 * @param {string} label
 * @param {string[]} cards
 */
export function openCards(facts, place, label, cards) {
  const look = ["open-cards", !place.startsWith("hand") && "to-come"];
  const faces = cards.map((name) => tinted(facts, name));
  return (
    cards.length > 0 &&
    h("p", { class: look, "data-key": place, "data-place": place }, h("span", {}, label), faces)
  );
}

/**
 * @param {Staging} staging
 * @param {(cards: string[], tappable: Tappable) => Child} [specialPile] Draws the pile, where it is no plain one.
 */
export function piles(staging, specialPile) {
  const { table, taking, top } = staging;
  const seated = table.seat !== null;
  const starting = staging.drawing && !taking;
  const onStock = {
    inviting: starting && isOffered(table, "draw"),
    onTap: seated && (() => staging.draw()),
    lift: starting && (() => ({ from: "stock", cards: [HIDDEN], move: { verb: "draw" } })),
  };
  const onPile = {
    inviting: staging.mayDiscard || (starting && isOffered(table, "take")),
    onTap: seated && (() => staging.tapPile()),
    lift: starting && top !== undefined && (() => ({ from: "discards", cards: [top] })),
    drop: fromHand(staging, () => staging.discard()),
  };
  const cards = cardsOf(table.view.discards).slice(Number(taking));
  return h(
    "div",
    { class: ["piles", table.facts.may_freeze && "may-freeze"] },
    stock(table.view.stock_size, onStock),
    specialPile?.(cards, onPile) || discards(cards, onPile, (name) => tinted(table.facts, name)),
  );
}

/**
 * For a meld of the table that the player may lay cards on.
 * @param {Staging} staging
 * @param {string} place
 * @param {() => void} show Shows its cards, where a tap can do nothing else.
 * @returns {Tappable}
 */
export function meldHandlers(staging, place, show) {
  const onTap = () => staging.tapMeld(place, show);
  const outcome = staging.preview?.melds[place];
  const takesTop = outcome?.stage?.verb === "take";
  /** @param {Dragged} dragged */
  const drop = (dragged) =>
    dragged.from === "discards" && takesTop ? onTap : fromHand(staging, onTap)(dragged);
  return { inviting: outcome?.lit, onTap, drop };
}

/**
 * A group that is set out but not laid. Its cards still count as lying in the hand.
 * @param {Staging} staging
 * @param {Group} group
 * @param {{look: string | false, label: string} & Attributes} attributes
 * @param {Child} faces
 */
export function stagedTile(staging, group, { look, label, ...attributes }, faces) {
  const onTap = () => staging.tapGroup(group);
  const tile = {
    class: ["meld staged inviting", look],
    "data-key": "staged",
    "data-place": `hand ${staging.table.seat}`,
    "aria-label": label,
    onTap,
    lift: () => ({ from: "staged", cards: group.cards, group: staging.groups.indexOf(group) }),
    drop: fromHand(staging, onTap),
  };
  return h("button", { ...tile, ...attributes }, faces);
}
