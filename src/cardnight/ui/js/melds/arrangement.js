// The order of the player's own cards. It is kept on the device, through moves, reloads and deals.

import { cardsOf, rankOf, without } from "../cards.js";
import { isChosen, preferred } from "../preferences.js";
import { keep, recall } from "../storage.js";
import { sorted } from "./order.js";
import { cardNames, idsFor } from "./staging.js";

/** @import { Table } from "../types.js" */
/** @import { Held } from "./staging.js" */

const STORED = "arrangements";
const MOST_STORED = 12;

export class Arrangement {
  /** @param {string[]} orders Those that the Sort button goes through. The first is the game's usual one. */
  constructor(orders) {
    this.orders = orders;
    this.deal = "";
    /** @type {Held[]} */
    this.cards = [];
    /** How the hand is sorted. Empty once the player has moved a card. */
    this.order = "";
    /** The chosen cards wait for a tap on their new place. */
    this.moving = false;
    /** @type {string[]} */
    this.wilds = [];
    this.lastId = 0;
    this.setting = "";
  }

  /** The last that was sorted to in such a game, unless the player's setting has changed since. */
  get usualOrder() {
    const { order, setting } = recall(`sorted:${this.orders}`) ?? {};
    return order && setting === this.setting ? order : this.setting || this.orders[0];
  }

  /** What a tap on Sort would bring. */
  get nextOrder() {
    return this.order
      ? this.orders[(this.orders.indexOf(this.order) + 1) % this.orders.length]
      : this.usualOrder;
  }

  /**
   * @param {Table} table
   * @param {Set<string>} inUse Ids. Of two cards alike, such a one is the one that was played.
   */
  follow({ id, game, seat, view, facts }, inUse) {
    if (seat === null) return;
    const [deal, before] = [[id, game, seat, view.round].join(), this.setting];
    this.setting = isChosen("handOrder") ? preferred("handOrder") : "";
    this.wilds = facts.wilds;
    if (deal !== this.deal) this.recall(deal);
    else if (before !== this.setting) this.sort(this.setting);
    const names = cardsOf(view.hands[seat]);
    const likeliestFirst = [...this.cards].sort((a, b) => Number(inUse.has(a.id)) - Number(inUse.has(b.id)));
    const ids = idsFor(likeliestFirst, names);
    const cards = this.cards.filter((card) => ids.has(card.id));
    const arriving = this.withIds(without(names, cardNames(cards)));
    if (cards.length === this.cards.length && !arriving.length) return;
    if (!cards.length) this.order = this.usualOrder;
    // In a hand that the player has arranged, a new card joins its rank if ranks are what the game collects.
    for (const card of arriving) {
      const ranks = this.orders[0] === "suits" ? [] : cards.map(({ name }) => rankOf(name));
      cards.splice(ranks.lastIndexOf(rankOf(card.name)) + 1 || cards.length, 0, card);
    }
    this.hold(cards);
  }

  /** @param {string} order */
  sort(order) {
    this.order = order;
    keep(`sorted:${this.orders}`, { order, setting: this.setting });
    this.hold(this.cards);
  }

  /**
   * The cards take the target's place, and it gives way towards where they came from.
   * @param {Held[]} moved
   * @param {Held} target
   */
  move(moved, target) {
    const rest = this.cards.filter((each) => !moved.includes(each));
    const rightward = this.cards.indexOf(moved[0]) < this.cards.indexOf(target);
    rest.splice(rest.indexOf(target) + Number(rightward), 0, ...moved);
    this.order = "";
    this.hold(rest);
  }

  /** @param {Held[]} cards */
  hold(cards) {
    this.cards = this.order ? sorted(cards, this.order, this.wilds) : cards;
    const { deal, order } = this;
    const others = stored().filter((each) => each.deal !== deal);
    const own = { deal, order, names: cardNames(this.cards) };
    keep(STORED, { hands: [own, ...others].slice(0, MOST_STORED) });
  }

  /** @param {string} deal */
  recall(deal) {
    const own = stored().find((each) => each.deal === deal);
    this.deal = deal;
    this.order = own?.order === "" ? "" : this.usualOrder;
    this.hold(this.withIds(own?.names ?? []));
  }

  /** @param {string[]} names */
  withIds(names) {
    return names.map((name) => ({ name, id: `card ${++this.lastId}` }));
  }
}

/** @returns {{deal: string, order: string, names: string[]}[]} The latest first. */
function stored() {
  return recall(STORED)?.hands ?? [];
}
