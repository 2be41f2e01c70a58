// The player's own hand: choosing from it by rank, stacking it, and the packets beside it.

import { card, cardsOf, HIDDEN, rankOf, spoken } from "../../../ui/js/cards.js";
import { h } from "../../../ui/js/dom.js";
import { tinted } from "../../../ui/js/melds/felt.js";
import { arrange, heldCards } from "../../../ui/js/melds/hand.js";
import { sorted } from "../../../ui/js/melds/order.js";
import { isOn } from "../../../ui/js/preferences.js";
import { pile } from "../../../ui/js/table/parts.js";
import { capitalised, counted } from "../../../ui/js/words.js";
import { packetsOf } from "./packets.js";

/** @import { Arrangement } from "../../../ui/js/melds/arrangement.js" */
/** @import { Held, Staging } from "../../../ui/js/melds/staging.js" */

const PACKET_WIDTH = 62; // pixels, with the gap beside it

/** @param {string} text */
export function withIds(text) {
  return cardsOf(text).map((name, index, names) => ({
    name,
    id: `${name}#${names.slice(0, index).filter((each) => each === name).length}`,
  }));
}

/** @type {(staging: Staging, seat: number) => Element} */
function packetsToChoose({ table, controls }, seat) {
  const packets = [table.view.hands[seat], table.view.feet[seat]].map((text, index) => {
    const [first] = cardsOf(text);
    const move = { verb: "choose", packet: index + 1 };
    const options = {
      label: `Packet ${move.packet}, ${spoken(first)} on top`,
      caption: `Packet ${move.packet}`,
      thick: true,
      inviting: true,
      onTap: () => controls.play(move),
      lift: () => ({ from: "packet", cards: [first], move }),
    };
    return pile(`packet ${move.packet}`, options, tinted(table.facts, first));
  });
  return h("div", { class: "choose", "data-key": "choose", vars: { card: "76px" } }, packets);
}

/**
 * What cards must share to lie in one stack. A red three is not a black one.
 * @param {Held} card
 */
function sortOf({ name }) {
  return rankOf(name) === "3" ? `3${"hd".includes(name[1])}` : rankOf(name);
}

/** @param {Held[]} cards */
function stacksOf(cards) {
  return [...new Set(cards.map(sortOf))].map((sort) => cards.filter((each) => sortOf(each) === sort));
}

/**
 * A first tap takes the whole rank, and a second leaves one card. After that a stack counts up, and then lets go.
 * Wilds and threes are played one at a time, so they are chosen so.
 * @param {Staging} staging
 * @param {Held[]} tapped One card, or a stack.
 */
export function tapCards(staging, tapped) {
  const { wilds, dead } = staging.table.facts;
  const rank = staging.inHand.filter((each) => sortOf(each) === sortOf(tapped[0]));
  const chosen = staging.chosen.filter((each) => rank.includes(each));
  const together =
    isOn("wholeRank") && rank.length > 1 && ![...wilds, ...dead, "3"].includes(rankOf(rank[0].name));
  if (together && !chosen.length) return staging.choose(rank, rank);
  if (together && chosen.length === rank.length) return staging.choose(rank, tapped.slice(-1));
  if (tapped.length === 1) return staging.toggle(tapped[0]);
  const count = chosen.length + 1;
  staging.choose(rank, count > rank.length - Number(together) ? [] : tapped.slice(-count));
}

/** @param {Staging} staging */
function isStacked({ mostHeld }) {
  return arrange(mostHeld, 0).cramped;
}

/**
 * Where suits matter, the stack that was last chosen from is spread out, for a card to be picked from it.
 * @param {Staging} staging
 */
export function suitsToPick(staging) {
  const { table, chosenIds, inHand } = staging;
  const last = inHand.find(({ id }) => id === [...chosenIds].pop());
  if (!last || !table.rules.sequences || !isStacked(staging) || table.facts.wilds.includes(rankOf(last.name)))
    return;
  const rank = inHand.filter((each) => sortOf(each) === sortOf(last));
  const suits = rank.filter(({ name }, index) => rank.findIndex((each) => each.name === name) === index);
  if (suits.length < 2) return;
  const buttons = suits.map((each) => {
    const pressed = String(chosenIds.has(each.id));
    const onTap = () => staging.choose(rank, [each]);
    return h(
      "button",
      { "aria-pressed": pressed, "aria-label": `Only the ${spoken(each.name)}`, onTap },
      card(each.name),
    );
  });
  return h("span", { class: "suits bar" }, "Just one?", buttons);
}

/** @type {(staging: Staging, arrangement: Arrangement, seat: number) => Element} */
export function held(staging, arrangement, seat) {
  const { table } = staging;
  const { view, facts } = table;
  if (view.choosing.includes(seat)) return h("div", { class: "held" }, packetsToChoose(staging, seat));
  // A player who has discarded the last card of the hand may look at the foot.
  const looking = !staging.hand.length;
  const cards = looking
    ? sorted(withIds(view.feet[seat]), arrangement.usualOrder, facts.wilds)
    : staging.inHand;
  const stacked = looking ? arrange(cards.length, 0).cramped : isStacked(staging);
  // A stack has several suits, so stacks cannot follow a sort by suit.
  const inOrder = stacked && arrangement.order === "suits" ? sorted(cards, "rising", facts.wilds) : cards;
  const stacks = stacked ? stacksOf(inOrder) : cards.map((each) => [each]);
  const count = Math.max(stacks.length, stacked ? stacksOf(staging.hand).length : staging.mostHeld);
  /** @param {number} packets */
  const beside = (packets) => arrange(count, packets * PACKET_WIDTH).vars;
  // A packet gives way where it would cost the hand anything. The name plate tells of it too.
  const packets = (looking ? [] : packetsOf(table, seat))
    .filter(
      (_, index) => beside(index + 1).rows === beside(0).rows && beside(index + 1).card === beside(0).card,
    )
    .map(({ name, place, cards }) => {
      const options = {
        label: `Your ${name}, ${counted(cards.length, "card")}`,
        caption: capitalised(name),
        thick: true,
      };
      return h("div", { class: "foot", "data-key": name }, pile(place, options, card(HIDDEN)));
    });
  return heldCards(staging, arrangement, stacks, {
    vars: beside(packets.length),
    onTap: looking ? undefined : (tapped) => tapCards(staging, tapped),
    wholeHand: `foot ${seat}`,
    beside: packets,
    suitMatters: ({ name }) => table.rules.sequences && ![...facts.wilds, "3"].includes(rankOf(name)),
    markOf: ({ name }) => facts.dead.includes(rankOf(name)) && "dead",
  });
}
