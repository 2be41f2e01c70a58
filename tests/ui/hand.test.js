import "./tables.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { withIds } from "../../src/cardnight/games/canasta/ui/hand.js";
import { Arrangement } from "../../src/cardnight/ui/js/melds/arrangement.js";
import { freshIds } from "../../src/cardnight/ui/js/melds/hand.js";
import { sortedNames } from "../../src/cardnight/ui/js/melds/order.js";
import { cardNames } from "../../src/cardnight/ui/js/melds/staging.js";
import { cardsIn, isOffered, isSame } from "../../src/cardnight/ui/js/moves.js";
import { cards, tableWith } from "./tables.js";

for (const [order, expected] of Object.entries({
  rising: "3d 9s 9h As 2c Jo",
  falling: "Jo 2c As 9h 9s 3d",
  suits: "9s As 9h 3d 2c Jo",
  sets: "9s 9h 3d As 2c Jo",
})) {
  test(`a hand in the order "${order}"`, () => {
    assert.deepEqual(sortedNames(cards("Jo As 9h 2c 3d 9s"), order, ["2", "Jo"]), cards(expected));
  });
}

test("only cards that came since the last draw are new, and a whole new hand is not", () => {
  const event = (verb, source, text) => {
    return {
      seat: 0,
      round: 1,
      offer: { verb },
      transfers: [{ source, target: "hand 0", cards: cards(text) }],
    };
  };
  const events = [event("draw", "stock", "4s"), event("draw", "stock", "9s"), event("meld", "foot 0", "Kd")];
  assert.deepEqual([...freshIds(tableWith({ events }), withIds("4s 9s 9s Kd"), "foot 0")], ["9s#1"]);
});

test("an arrangement keeps moved cards in place, loses the twin that was played, and is stored", () => {
  const holding = (hand) => tableWith({ view: { hands: [hand] }, facts: { wilds: ["Jo"] } });
  const arrangement = new Arrangement(["suits", "rising"]);
  arrangement.follow(holding("Kc 9s 2s 9s"), new Set());
  const [two, nine] = arrangement.cards;
  arrangement.move([nine], two);
  arrangement.follow(holding("Kc 9s 2s 9s 3s"), new Set());
  assert.deepEqual(cardNames(arrangement.cards), cards("9s 2s 9s Kc 3s"));
  arrangement.follow(holding("Kc 9s 2s 3s"), new Set([nine.id]));
  const reloaded = new Arrangement(["suits", "rising"]);
  reloaded.follow(holding("Kc 9s 2s 3s"), new Set());
  assert.deepEqual(cardNames(reloaded.cards), cards("2s 9s Kc 3s"));
});

test("moves are compared by their parts, in any order", () => {
  const table = { offers: [{ verb: "swap", slot: 3 }] };
  assert.ok(isOffered(table, { slot: 3, verb: "swap" }) && isOffered(table, "swap"));
  assert.ok(!isOffered(table, { verb: "swap", slot: 13 }) && !isSame(undefined, undefined));
  assert.deepEqual(cardsIn({ groups: [{ cards: ["Jo"], sequence: "5h" }, { cards: ["4s"] }] }), ["Jo", "4s"]);
});
