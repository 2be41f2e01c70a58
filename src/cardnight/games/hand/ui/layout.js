// Hand on the felt: each player's melds, counter-clockwise round the table, and the piles.

import { cardsOf } from "../../../ui/js/cards.js";
import { h } from "../../../ui/js/dom.js";
import { registerLayout } from "../../../ui/js/layouts.js";
import { Arrangement } from "../../../ui/js/melds/arrangement.js";
import { onOwnPlace } from "../../../ui/js/melds/dragging.js";
import { openCards, piles, playerPlate, tinted } from "../../../ui/js/melds/felt.js";
import { arrange, heldCards } from "../../../ui/js/melds/hand.js";
import { sortedNames } from "../../../ui/js/melds/order.js";
import { Staging } from "../../../ui/js/melds/staging.js";
import { farSide, flanks, othersAfter } from "../../../ui/js/table/parts.js";
import { figure, nameOf } from "../../../ui/js/words.js";
import { meldTiles, stagedGroup } from "./melds.js";
import { prompt } from "./prompt.js";
import { describeEvent, doubtInWords, ending, nameMove } from "./words.js";

/** @import { Controls, FinishedRound, Layout } from "../../../ui/js/types.js" */
/** @import { HandFacts, HandTable, HandView } from "./types.js" */

/** @type {(staging: Staging, seat: number) => Element} */
function playerArea(staging, seat) {
  const { table } = staging;
  const { facts, view } = table;
  const { minimum } = facts.seats[seat];
  const own = seat === table.seat;
  const tiles = [
    ...meldTiles(facts, seat, nameOf(table, seat), table.seat !== null && staging),
    ...(own ? staging.groups.map((group) => stagedGroup(staging, group)) : []),
  ];
  const unopened = minimum ? `${own ? "You need" : "Needs"} ${minimum} to open` : "Not opened yet";
  const score = h(
    "p",
    { class: "score" },
    h("span", { class: "unseen" }, "Score "),
    figure(table.totals[seat]),
  );
  return h(
    "section",
    { class: "side", "aria-label": nameOf(table, seat), drop: own && onOwnPlace(staging) },
    h("header", {}, playerPlate(table, seat), view.round > 1 && score),
    table.reviewing &&
      openCards(facts, `hand ${seat}`, "Holds", sortedNames(cardsOf(view.hands[seat]), "suits", facts.wilds)),
    h("div", { class: "melds" }, tiles.length ? tiles : h("p", { class: "no-melds" }, unopened)),
  );
}

/** @type {(staging: Staging, arrangement: Arrangement) => Element} */
function held(staging, arrangement) {
  const cards = staging.inHand.map((card) => [card]);
  const { vars } = arrange(staging.hand.length, 0);
  return heldCards(staging, arrangement, cards, { vars, onTap: ([card]) => staging.toggle(card) });
}

/**
 * @param {HandTable} table
 * @param {FinishedRound<HandView, HandFacts>} round
 * @param {number} seat
 */
function finishedCards(table, { view, facts }, seat) {
  // Only held cards score, so the others' melds would just be in the way.
  const left = cardsOf(view.hands[seat]).map((name) => tinted(facts, name));
  if (seat !== facts.went_out) return h("div", { class: "left-over" }, left);
  return h("div", { class: "melds" }, meldTiles(facts, seat, nameOf(table, seat)));
}

/**
 * @param {Controls} controls
 * @returns {Layout<HandTable>}
 */
function handLayout(controls) {
  const staging = new Staging(controls, doubtInWords);
  const arrangement = new Arrangement(["suits", "rising"]);
  /** @param {HandTable} table */
  function scene(table) {
    arrangement.follow(table, new Set([...staging.sentIds, ...staging.stagedIds]));
    staging.follow(table, arrangement.cards);
    arrangement.moving &&= staging.chosen.length > 0;
    const own = table.seat ?? 0;
    const others = othersAfter(own, table.seats.length).map((seat) => playerArea(staging, seat));
    const most = Math.min(84, document.documentElement.clientWidth * 0.14);
    return {
      felt: [
        farSide(flanks(others.reverse()), others.length > 1 ? "around" : "around facing"),
        piles(staging),
        h("div", { class: "near" }, playerArea(staging, own)),
      ],
      ...prompt(staging, arrangement),
      held: table.seat !== null && held(staging, arrangement),
      cardWidths: { least: 44, most, farLeast: 30, farShare: 0.9 },
    };
  }
  return {
    scene,
    hasPrivateCards: () => true,
    describeEvent,
    nameMove,
    reasonNamesMove: true,
    ending,
    finishedCards,
  };
}

registerLayout(handLayout);
