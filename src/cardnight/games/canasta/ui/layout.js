// The Canasta family on the felt: the players round the table, each side's needs and melds, and the piles.

import { cardsOf } from "../../../ui/js/cards.js";
import { h } from "../../../ui/js/dom.js";
import { registerLayout } from "../../../ui/js/layouts.js";
import { Arrangement } from "../../../ui/js/melds/arrangement.js";
import { onOwnPlace } from "../../../ui/js/melds/dragging.js";
import { openCards, piles, playerPlate, tinted } from "../../../ui/js/melds/felt.js";
import { sortedNames } from "../../../ui/js/melds/order.js";
import { Staging } from "../../../ui/js/melds/staging.js";
import { farSide, flanks, othersAfter, teamLook } from "../../../ui/js/table/parts.js";
import { picture } from "../../../ui/js/table/pictures.js";
import { capitalised, figure, isReader, nameOf, namesOf, seatsOf } from "../../../ui/js/words.js";
import { held } from "./hand.js";
import { frozenPile, laidThrees, meldsOf, meldTile, ownMelds, showSide } from "./melds.js";
import { isInFoot, packetCounts, packetsOf } from "./packets.js";
import { prompt } from "./prompt.js";
import { describeEvent, doubtInWords, nameMove } from "./words.js";

/** @import { Controls, FinishedRound, Layout, Moment } from "../../../ui/js/types.js" */
/** @import { CanastaFacts, CanastaTable, CanastaView, SideFacts } from "./types.js" */

/** @type {(table: CanastaTable, seat: number) => Element} */
function player(table, seat) {
  return playerPlate(table, seat, packetCounts(table, seat));
}

/** @type {(table: CanastaTable, seat: number) => Element} */
function openHand(table, seat) {
  const { view, facts } = table;
  const owner = nameOf(table, seat);
  const hand = { name: "", place: `hand ${seat}`, cards: cardsOf(view.hands[seat]) };
  const rows = [hand, ...packetsOf(table, seat)].map(({ name, place, cards }) => {
    const label = !name ? owner : hand.cards.length ? name : `${owner}’s ${name}`;
    return openCards(facts, place, label, sortedNames(cards, "rising", facts.wilds));
  });
  return h("div", { class: "open-hands" }, rows);
}

/**
 * What a side still needs to open and to go out.
 * @param {SideFacts} side
 * @param {string} book The game's word for one.
 * @param {boolean} inFull
 */
function needs({ minimum, books }, book, inFull) {
  const short = books.filter((each) => each.short).map(({ word, short }) => `${short}\u00a0${word}`);
  const toOpen = minimum !== null && [
    "To open: ",
    h("strong", {}, minimum === "book" ? `a ${book}` : minimum),
    ". ",
  ];
  const toGoOut = short.length
    ? [toOpen ? "To go out: " : "Needs ", h("strong", {}, short.join(", ")), "."]
    : `Enough ${book}s to go out.`;
  return h("p", { class: "needs" }, toOpen, (inFull || !toOpen) && (books.length > 0 || !toOpen) && toGoOut);
}

/**
 * Melds that the reader only looks at. They may be narrower than a finger, so one button lies over them all.
 * @param {CanastaTable} table
 * @param {Pick<CanastaTable, "view" | "facts">} round
 * @param {number} side
 */
function meldsToSee(table, { view, facts }, side) {
  const owners = namesOf(table, seatsOf(table, side));
  const tiles = meldsOf(facts, side).map(({ meld, place }) => meldTile(facts, meld, { place }));
  const look = {
    class: "look",
    "aria-label": `See the cards and points: ${owners}`,
    onTap: () => showSide(facts, side, owners),
  };
  return [tiles, laidThrees(view.threes[side], side), tiles.length > 0 && h("button", look)];
}

/** @type {(staging: Staging, side: number) => Element} */
function sideArea(staging, side) {
  const { table } = staging;
  const { facts, seat, view } = table;
  const seats = seatsOf(table, side);
  const owners = namesOf(table, seats);
  const own = seat !== null && seats.includes(seat);
  const near = seats.includes(seat ?? 0);
  const target = table.rules.target && h("span", { class: "target" }, ` of ${figure(table.rules.target)}`);
  const score = h(
    "p",
    { class: "score" },
    h("span", { class: "unseen" }, "Score "),
    figure(table.totals[side]),
    target,
  );
  const isEmpty = facts.sides[side].minimum !== null && !staging.staged;
  return h(
    "section",
    { class: ["side", teamLook(table, side)], "aria-label": owners, drop: own && onOwnPlace(staging) },
    h(
      "header",
      {},
      near || seats.length === 1
        ? player(table, near ? (seat ?? 0) : seats[0])
        : h(
            "span",
            { class: "pair" },
            seats.map((each) => picture(table, table.seats[each])),
          ),
      (near || table.totals.length <= 4) && [
        needs(facts.sides[side], facts.book, own),
        view.round > 1 && score,
      ],
    ),
    table.reviewing && seats.map((each) => openHand(table, each)),
    h(
      "div",
      { class: "melds" },
      own
        ? [
            ownMelds(staging, side, (place) => showSide(facts, side, owners, place)),
            isEmpty && h("p", { class: "no-melds" }, table.shared ? "Melds go here" : `${owners} meld here`),
            laidThrees(view.threes[side], side),
          ]
        : meldsToSee(table, table, side),
    ),
  );
}

/**
 * Partners share their melds, so they sit round the edge. A player alone sits at their own.
 * @param {Staging} staging
 */
function felt(staging) {
  const { table } = staging;
  const [seat, sides] = [table.seat ?? 0, table.totals.length];
  const others = othersAfter(table.seats[seat].side, sides).map((side) => sideArea(staging, side));
  const players = othersAfter(seat, table.seats.length).map((each) => player(table, each));
  return [
    sides < table.seats.length
      ? [h("div", { class: "seats" }, flanks(players)), farSide(others, "teams")]
      : farSide(flanks(others), others.length > 1 ? "around" : "around facing"),
    piles(staging, (cards, tappable) => frozenPile(table.facts, cards, tappable)),
    h("div", { class: "near" }, sideArea(staging, table.seats[seat].side)),
  ];
}

/**
 * @param {CanastaTable} table
 * @param {FinishedRound<CanastaView, CanastaFacts>} round
 * @param {number} seat
 */
function leftOver(table, round, seat) {
  const [hand, packets] = [cardsOf(round.view.hands[seat]), packetsOf(round, seat)];
  /** @type {(label: string, cards: string[]) => Element} */
  const row = (label, cards) =>
    h(
      "p",
      { class: "left-over" },
      h("span", {}, label),
      cards.map((each) => tinted(round.facts, each)),
    );
  return [
    hand.length + packets.length > 0 &&
      row(`${nameOf(table, seat)} held${hand.length ? "" : " nothing"}`, hand),
    packets.filter(({ name }) => name !== "talon").map(({ name, cards }) => row(`and in the ${name}`, cards)),
  ];
}

/** @type {(before: CanastaTable, after: CanastaTable) => Moment[]} */
function moments(before, after) {
  const books = after.facts.sides.flatMap(({ melds }, side) =>
    melds.flatMap(({ book, title, title_says_name, name }, index) => {
      const isNew = book && !before.facts.sides[side].melds[index]?.book;
      const said = title_says_name ? "" : `: ${name}`;
      const words = `${capitalised(title)} for ${namesOf(after, seatsOf(after, side)).replace(/^You\b/, "you")}${said}!`;
      return isNew ? { words, place: `meld ${side} ${index + 1}` } : [];
    }),
  );
  const feet = after.seats
    .filter(({ seat }) => isInFoot(after, seat) && !isInFoot(before, seat))
    .map(({ seat, name }) => ({
      words: isReader(after, seat) ? "You are in your foot!" : `${name} is in the foot!`,
      place: `hand ${seat}`,
    }));
  return [...books, ...feet];
}

/**
 * @param {Controls} controls
 * @returns {Layout<CanastaTable>}
 */
function canastaLayout(controls) {
  const staging = new Staging(controls, doubtInWords);
  const arrangement = new Arrangement(["rising", "sets", "suits"]);
  return {
    scene(table) {
      // While the hand is being chosen, its cards are not the player's yet.
      if (!table.view.choosing.includes(table.seat ?? -1))
        arrangement.follow(table, new Set([...staging.sentIds, ...staging.stagedIds]));
      staging.follow(table, arrangement.cards);
      arrangement.moving &&= staging.chosen.length > 0;
      return {
        felt: felt(staging),
        ...prompt(staging, arrangement),
        held: table.seat !== null && held(staging, arrangement, table.seat),
        cardWidths: {
          least: 44,
          most: Math.min(96, document.documentElement.clientWidth * 0.15),
          farLeast: 24,
          farShare: 0.85,
        },
      };
    },

    hasPrivateCards: () => true,
    describeEvent,
    nameMove,
    moments,

    ending(table, { facts }) {
      if (facts.special)
        return `${nameOf(table, facts.special.seat)} showed a special hand: ${facts.special.name}.`;
      return facts.went_out === null ? "Nobody went out." : `${nameOf(table, facts.went_out)} went out.`;
    },

    finishedCards(table, round, side) {
      return [
        h("div", { class: "melds" }, meldsToSee(table, round, side)),
        seatsOf(table, side).map((seat) => leftOver(table, round, seat)),
      ];
    },
  };
}

registerLayout(canastaLayout);
