// Golf on the felt: every grid, the piles, and the card in hand.

import { card, cardsOf, HIDDEN, spoken } from "../../../ui/js/cards.js";
import { h } from "../../../ui/js/dom.js";
import { registerLayout } from "../../../ui/js/layouts.js";
import { isOffered, isSame } from "../../../ui/js/moves.js";
import {
  button,
  discards,
  farSide,
  flanks,
  namePlate,
  othersAfter,
  pile,
  stock,
} from "../../../ui/js/table/parts.js";
import { figure, nameOf } from "../../../ui/js/words.js";
import { glimpses } from "./glimpses.js";
import { prompt } from "./prompt.js";
import { describeEvent, nameMove } from "./words.js";

/** @import { Dragged } from "../../../ui/js/dom.js" */
/** @import { Tappable } from "../../../ui/js/table/parts.js" */
/** @import { Controls, Layout, Table } from "../../../ui/js/types.js" */

/**
 * @typedef {object} GolfView
 * @property {number} round
 * @property {number} turn
 * @property {string} phase
 * @property {string[]} layouts
 * @property {string} holding
 * @property {string} discards
 * @property {number} stock_size
 * @property {number} [ender]
 *
 * @typedef {{showing: number, cancelled: number[], flips_owed: number, peeks_owed: number, has_moved: boolean}} GridFacts
 * @typedef {{grids: GridFacts[], may_pass: boolean, may_knock: boolean, has_looks: boolean}} GolfFacts
 * @typedef {Table<GolfView, GolfFacts>} GolfTable
 */

// How large the other grids are beside one's own, by how many there are.
const FAR_SHARE = [0.8, 0.7, 0.6, 0.55, 0.55, 0.5, 0.5];

/**
 * Each move that these rules have keeps its button in one place, so that no tap lands on a newcomer.
 * @param {GolfTable} table
 * @param {Controls} controls
 */
function buttons(table, controls) {
  /** @type {(label: string, verb: string, look?: string) => Element} */
  const move = (label, verb, look = "primary") =>
    button(label, () => controls.play({ verb }), isOffered(table, verb) ? look : "unready");
  return [
    table.facts.may_knock && move("Knock", "knock", ""),
    move("Draw", "draw"),
    move("Take", "take"),
    move("Discard", "discard"),
    table.facts.may_pass && move("Pass", "pass"),
  ];
}

function cancelledMark() {
  const tick = [h("circle", { cx: 10, cy: 10, r: 10 }), h("path", { d: "m5.5 10.5 3 3 6-7" })];
  return h("svg", { class: "zero", viewBox: "0 0 20 20", role: "img", "aria-label": "cancelled" }, tick);
}

/**
 * @param {Pick<GolfTable, "rules" | "view" | "facts" | "hinted">} hole
 * @param {number} seat
 * @param {(place: string) => boolean} glimpsed Whether a face-down card that was seen is showing.
 * @param {(slot: number) => Tappable} [tappable]
 */
function grid({ rules, view, facts, hinted }, seat, glimpsed, tappable) {
  const slots = cardsOf(view.layouts[seat]).map((written, index) => {
    const place = `grid ${seat} ${index + 1}`;
    const remembered = written.startsWith("(");
    const name = !remembered ? written : glimpsed(place) ? written.slice(1, -1) : HIDDEN;
    const cancelled = facts.grids[seat].cancelled.includes(index + 1);
    const { inviting, ...handlers } = tappable?.(index + 1) ?? {};
    return h(
      tappable ? "button" : "div",
      {
        class: [
          "slot",
          cancelled && "cancelled",
          remembered && name !== HIDDEN && "glimpsed",
          inviting && "inviting",
          hinted?.seat === seat && hinted.move.slot === index + 1 && "hinted",
        ],
        "data-place": place,
        "data-dealt": "",
        "data-turns": "",
        role: !tappable && "img",
        "aria-label": `Slot ${index + 1}, ${spoken(name)}${cancelled ? ", cancelled" : ""}`,
        ...handlers,
      },
      card(name),
      cancelled && cancelledMark(),
    );
  });
  return h("div", { class: ["grid", rules.columns > 6 && "wide"], vars: { columns: rules.columns } }, slots);
}

/**
 * @param {Controls} controls
 * @returns {Layout<GolfTable>}
 */
function golfLayout(controls) {
  const memory = glimpses(controls.redraw);

  /**
   * A card from one of these places makes its own move.
   * @type {(...places: string[]) => Tappable["drop"]}
   */
  function dropFrom(...places) {
    return ({ from, move }) => move !== undefined && places.includes(from) && (() => controls.play(move));
  }

  /**
   * @param {GolfTable} table
   * @param {number} seat
   */
  function player(table, seat) {
    const mine = seat === table.seat;
    const holding = table.view.phase === "drawn" || table.view.phase === "taken";
    /** @param {number} slot */
    const tappable = (slot) => {
      const move = { verb: holding ? "swap" : isOffered(table, "peek") ? "peek" : "flip", slot };
      const swap = () => controls.play({ verb: "swap", slot });
      const inviting = isOffered(table, move) && isSame(table.in_question ?? move, move);
      return {
        inviting,
        "data-in-question": isSame(move, table.in_question) && "",
        onTap: () => controls.play(move),
        lift: inviting && !holding && (() => ({ from: "grid", cards: [HIDDEN], move })),
        /** @param {Dragged} dragged */
        drop: ({ from }) =>
          from === "holding"
            ? swap
            : from === "discards" && (async () => (await controls.play({ verb: "take" })) && swap()),
      };
    };
    // A face-down card is turned by a swipe. A card from the stock is looked at before it is placed.
    const drop = dropFrom("grid", "stock");
    const points = figure(table.facts.grids[seat].showing);
    const showing = h(
      "span",
      { class: "showing" },
      h("b", {}, points),
      h("span", {}, table.view.round > 1 ? " showing," : " showing"),
    );
    const total = table.view.round > 1 && h("span", {}, `total ${figure(table.totals[seat])}`);
    const glimpsed =
      table.reviewing || (mine && (isOffered(table, "peek") || memory.firstLook(table)))
        ? () => true
        : memory.shows;
    return h(
      "section",
      {
        class: "player",
        "aria-label": nameOf(table, seat),
        vars: { columns: table.rules.columns },
        drop: mine && drop,
      },
      namePlate(table, seat, !table.rules.from_memory && showing, total),
      grid(table, seat, glimpsed, mine ? tappable : undefined),
    );
  }

  /** @param {GolfTable} table */
  function piles(table) {
    const { view } = table;
    const looking = memory.firstLook(table);
    /** @param {string} verb */
    const tappable = (verb) =>
      looking
        ? { onTap: () => controls.explain("First remember your cards, and tap Cover them.") }
        : { inviting: isOffered(table, verb), onTap: table.seat !== null && (() => controls.play({ verb })) };
    /** @type {(from: string, name: string, verb: string, may?: boolean) => (() => Dragged) | false} */
    const lift = (from, name, verb, may = isOffered(table, verb)) =>
      may && !looking && (() => ({ from, cards: [name], move: { verb } }));
    const held = {
      label: `In hand: ${view.holding ? spoken(view.holding) : "nothing"}`,
      caption: h("span", { class: "pile-word" }, "In hand"),
      lift: lift("holding", view.holding, "discard", Boolean(view.holding) && table.offers.length > 0),
      drop: dropFrom("stock", "discards"),
    };
    return h(
      "div",
      { class: "piles" },
      stock(view.stock_size, { ...tappable("draw"), lift: lift("stock", HIDDEN, "draw") }),
      discards(cardsOf(view.discards), {
        ...tappable(view.holding ? "discard" : "take"),
        lift: lift("discards", cardsOf(view.discards)[0], "take"),
        drop: dropFrom("stock", "holding"),
      }),
      pile("holding", held, view.holding && card(view.holding)),
    );
  }

  return {
    scene(table) {
      memory.watch(table);
      const own = table.seat ?? 0;
      const others = othersAfter(own, table.seats.length);
      const firstLook = memory.firstLook(table);
      return {
        felt: [
          farSide(
            flanks(others.map((seat) => player(table, seat))),
            others.length > 1 ? "around" : "around facing",
          ),
          piles(table),
          h("div", { class: "near" }, player(table, own)),
        ],
        prompt: prompt(table, firstLook),
        actions: firstLook
          ? button("Cover them", () => memory.endFirstLook(table), "primary")
          : table.seat !== null && buttons(table, controls),
        cardWidths: {
          least: 44,
          most: 132,
          farLeast: 20,
          farShare: FAR_SHARE[others.length - 1] ?? 0.5,
        },
      };
    },

    hasPrivateCards: ({ facts }) => Boolean(facts?.has_looks),
    describeEvent,
    nameMove,
    reasonNamesMove: true,

    ending(table, { view }) {
      return view.ender === undefined
        ? `The ${table.rules.empty_stock_ends && !view.stock_size ? "stock" : "turns"} ran out.`
        : `${nameOf(table, view.ender)} ended the hole.`;
    },

    finishedCards(table, round, seat) {
      return grid({ ...round, rules: table.rules }, seat, () => false);
    },
  };
}

registerLayout(golfLayout);
