// The Canasta family on the felt: each side's players, needs and melds, and the piles.

import { card, cardsOf, HIDDEN } from "../cards.js";
import { h } from "../dom.js";
import { discards, farSide, othersAfter, plate, stock } from "../table/parts.js";
import { counted, figure, nameOf, namesOf, seatsOf } from "../words.js";
import { drops } from "./dragging.js";
import { held } from "./hand.js";
import { meldTiles, redThrees, stagedTile, tinted } from "./melds.js";
import { offer } from "./prompt.js";
import { Staging } from "./staging.js";
import { Turn } from "./turn.js";
import { deed, proposal } from "./words.js";

/** @import { Controls, FinishedRound, Layout } from "../types.js" */
/** @import { CanastaFacts, CanastaTable, CanastaView, SideFacts } from "./types.js" */

/** @param {CanastaTable} table */
function isMany(table) {
  return table.totals.length > 4;
}

/**
 * @param {CanastaTable} table
 * @param {number} seat
 */
function player(table, seat) {
  const size = cardsOf(table.view.hands[seat]).length;
  const hasFoot = table.view.feet[seat] !== "";
  const stage = hasFoot ? !size && "foot next" : table.rules.packets.length > 1 && "in foot";
  const hand = {
    class: "packet",
    "data-place": seat !== table.seat && `hand ${seat}`,
    role: "img",
    "aria-label": `${counted(size, "card")} in hand`,
  };
  return plate(table, seat, h("span", hand, card(HIDDEN), size), stage && h("em", {}, stage));
}

/**
 * What a side still needs to open and to go out.
 * @param {SideFacts} side
 * @param {boolean} inFull
 */
function needs({ minimum, books }, inFull) {
  const short = books.filter((each) => each.short).map(({ kind, short }) => `${short}\u00a0${kind}`);
  const toOpen = minimum !== null && [
    "To open: ",
    h("strong", {}, minimum === "book" ? "a book" : minimum),
    ". ",
  ];
  const toGoOut = short.length
    ? [minimum === null ? "Books still needed: " : "To go out: ", h("strong", {}, short.join(", ")), "."]
    : "Enough books to go out.";
  return h("p", { class: "needs" }, toOpen, (inFull || !toOpen) && (books.length > 0 || !toOpen) && toGoOut);
}

/**
 * @param {Turn} turn
 * @param {number} side
 */
function sideArea(turn, side) {
  const { table, staging } = turn;
  const { facts, seat } = table;
  const seats = seatsOf(table, side);
  const own = seat !== null && seats.includes(seat);
  const { onSide, onMeld, onGroup } = drops(turn);
  /** @type {Parameters<typeof meldTiles>[2]} */
  const tappable = (meld) => ({
    inviting: turn.mayAddTo(meld),
    onTap: () => turn.tapMeld(meld),
    drop: onMeld(meld),
  });
  return h(
    "section",
    { class: "side", "aria-label": namesOf(table, seats), drop: own && onSide },
    h(
      "header",
      {},
      seats.map((each) => player(table, each)),
      (own || !isMany(table)) && [
        table.view.round > 1 &&
          h("p", { class: "needs" }, "Score: ", h("strong", {}, figure(table.totals[side])), "."),
        needs(facts.sides[side], own),
      ],
    ),
    h(
      "div",
      { class: "melds" },
      meldTiles(facts, side, own ? tappable : undefined),
      own &&
        staging.groups.map((group) =>
          stagedTile(facts, group, seat, { onTap: () => staging.touch(group), drop: onGroup(group) }),
        ),
      own &&
        turn.side.minimum !== null &&
        !staging.groups.length &&
        h("p", { class: "no-melds" }, `${namesOf(table, seats)} meld here`),
      redThrees(table.view.threes[side], side),
    ),
  );
}

/** @param {Turn} turn */
function piles(turn) {
  const { table, staging } = turn;
  const seated = table.seat !== null;
  const mayTake = turn.listed("take").length > 0 && !staging.taking;
  const mayDiscard = turn.playing && staging.chosen.length === 1 && !staging.groups.length;
  const pile = cardsOf(table.view.discards)
    .slice(staging.taking ? 1 : 0)
    .join(" ");
  return h(
    "div",
    { class: "piles" },
    stock(table.view.stock_size, {
      inviting: turn.drawing && !staging.taking,
      onTap: seated && (() => turn.draw()),
      lift: turn.drawing && (() => ({ from: "stock", cards: [HIDDEN] })),
    }),
    discards(
      pile,
      {
        inviting: mayTake || mayDiscard,
        onTap: seated && (() => turn.tapPile()),
        lift:
          turn.drawing &&
          !staging.taking &&
          pile !== "" &&
          (() => ({ from: "discards", cards: [turn.top[0].name] })),
        drop: drops(turn).onPile,
      },
      (name) => tinted(table.facts, name),
    ),
  );
}

/**
 * @param {CanastaTable} table
 * @param {FinishedRound<CanastaView, CanastaFacts>} round
 * @param {number} seat
 */
function leftOver(table, { view, facts }, seat) {
  const name = nameOf(table, seat);
  return [
    [`${name} held`, view.hands[seat]],
    ["and in the foot", view.feet[seat]],
  ].map(
    ([label, text], index) =>
      (text || (!index && view.feet[seat])) &&
      h(
        "p",
        { class: "left-over" },
        h("span", {}, text ? label : `${label} nothing`),
        cardsOf(text).map((each) => tinted(facts, each)),
      ),
  );
}

/**
 * @param {Controls} controls
 * @returns {Layout}
 */
export function canastaLayout(controls) {
  const staging = new Staging(controls);
  return {
    /** @param {CanastaTable} table */
    scene(table) {
      staging.follow(table);
      const turn = new Turn(table, staging, controls);
      const own = table.seats[table.seat ?? 0].side;
      return {
        felt: [
          farSide(
            othersAfter(own, table.totals.length).map((side) => sideArea(turn, side)),
            isMany(table) && "many",
          ),
          h("div", { class: "near" }, sideArea(turn, own)),
          piles(turn),
        ],
        ...offer(turn),
        held: table.seat !== null && held(turn, table.seat),
        cardWidths: {
          least: 44,
          most: Math.min(96, document.documentElement.clientWidth * 0.15),
          farLeast: 34,
          farShare: 0.85,
        },
      };
    },

    hasPrivateCards: () => true,
    deed,
    proposal,

    ending(table, { facts }) {
      return facts.went_out === null ? "Nobody went out." : `${nameOf(table, facts.went_out)} went out.`;
    },

    finishedCards(table, round, side) {
      return [
        h("div", { class: "melds" }, meldTiles(round.facts, side), redThrees(round.view.threes[side], side)),
        seatsOf(table, side).map((seat) => leftOver(table, round, seat)),
      ];
    },
  };
}
