import "./tables.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { withIds } from "../../src/cardnight/games/canasta/ui/hand.js";
import { fromHand, onHand, onOwnPlace } from "../../src/cardnight/ui/js/melds/dragging.js";
import { cardNames, Staging } from "../../src/cardnight/ui/js/melds/staging.js";
import { cards, tableWith } from "./tables.js";

const HAND = "4s 9s 9s 9h Kd Kh 2c";
const laying = (verb, ...groups) => ({ verb, groups: groups.map((each) => ({ cards: cards(each) })) });

/** A server that sets the chosen cards out as one more group. */
function setsOut({ staged, chosen }) {
  const outcome = { stage: { verb: "meld", groups: [...(staged?.groups ?? []), { cards: chosen }] } };
  return { meld: outcome, drop: outcome, verdict: { legal: true }, points: 30 };
}

function seated(answer = setsOut) {
  const log = { asked: [], played: [], explained: [], doubts: [] };
  const controls = {
    async preview(question) {
      log.asked.push(question);
      return answer(question);
    },
    async play(move, doubt) {
      log.played.push(move);
      if (doubt) log.doubts.push(await doubt());
    },
    explain: (why) => log.explained.push(why.message ?? why),
    redraw() {},
  };
  const staging = new Staging(controls, (_, { code }) => `It is ${code}.`);
  const show = (hand, more) =>
    staging.follow(tableWith({ offers: [{ verb: "discard", cards: ["4s"] }], ...more }), withIds(hand));
  const choose = (...places) => {
    for (const place of places) staging.toggle(staging.hand[place]);
  };
  show(HAND);
  return { staging, log, show, choose };
}

test("cards that are set out leave the hand, and are laid as one move", async () => {
  const { staging, log, choose } = seated();
  choose(1, 2, 3);
  await staging.meld();
  assert.deepEqual([cardNames(staging.inHand), staging.chosen, log.played], [cards("4s Kd Kh 2c"), [], []]);
  choose(4, 5, 6);
  await staging.meld();
  await staging.lay();
  assert.deepEqual(log.played, [laying("meld", "9s 9s 9h", "Kd Kh 2c")]);
});

test("of twins, the chosen one is set out", async () => {
  const { staging, choose } = seated();
  choose(2);
  await staging.meld();
  assert.deepEqual([...staging.stagedIds], ["9s#1"]);
});

test("drops that come faster than the server's answers are carried out in order", async () => {
  const { staging } = seated();
  for (const id of ["Kd#0", "Kh#0", "Kh#0"]) onOwnPlace(staging)({ from: "hand", ids: [id] })();
  await staging.taps;
  assert.deepEqual(staging.staged, laying("meld", "Kd", "Kh"));
});

test("a card that is chosen while the server answers stays chosen", async () => {
  const { staging, choose } = seated();
  choose(1);
  const melding = staging.meld();
  choose(4);
  await melding;
  assert.deepEqual(cardNames(staging.chosen), ["Kd"]);
});

test("an answer about a step of the turn that has passed is dropped", async () => {
  const { staging, choose, show } = seated();
  choose(1);
  const melding = staging.meld();
  show(HAND, { seq: 2, view: { turn: 1 } });
  await melding;
  assert.equal(staging.staged, null);
});

test("a tap plays or explains as the server says", async () => {
  const add = { verb: "add", meld: 2, cards: ["4s"] };
  const { staging, log } = seated(() => ({ melds: { "meld 1 1": { play: add } }, take: { explain: "No." } }));
  await staging.tapMeld("meld 1 1");
  await staging.take();
  assert.deepEqual([log.played, log.explained], [[add], ["No."]]);
});

test("each question is asked once for each state of the table", async () => {
  const { staging, log, choose, show } = seated();
  choose(1);
  assert.equal(staging.preview, undefined);
  await staging.ask(staging.chosen).answer;
  assert.equal(staging.preview.points, 30);
  assert.equal(log.asked.length, 1);
  show(HAND, { seq: 2 });
  assert.deepEqual([staging.preview, log.asked.length], [undefined, 2]);
});

test("nothing is asked while the others play", () => {
  const { staging, log, choose, show } = seated();
  show(HAND, { offers: [], view: { turn: 1 } });
  choose(1);
  assert.deepEqual([staging.preview, log.asked], [undefined, []]);
});

test("a failed question is explained, and asked again at the next tap", async () => {
  let down = true;
  const { staging, log, choose } = seated((question) =>
    down ? Promise.reject(new Error("Lost.")) : setsOut(question),
  );
  choose(1);
  await staging.meld();
  down = false;
  await staging.meld();
  assert.deepEqual([log.explained, staging.staged], [["Lost."], laying("meld", "9s")]);
});

test("a choice lasts through a draw, but what is left of it goes when a card is played from it", async () => {
  const { staging, choose, show } = seated();
  choose(4, 5);
  show(`${HAND} 5d`);
  assert.deepEqual([cardNames(staging.chosen), staging.mostHeld], [["Kd", "Kh"], 8]);
  await staging.discard();
  choose(0);
  show("4s 9s 9s 9h Kh 2c 5d");
  assert.deepEqual([cardNames(staging.chosen), staging.mostHeld], [["4s"], 8]);
});

test("a discard that may be a slip asks first", async () => {
  const { staging, log, choose, show } = seated(() => ({}));
  show(HAND, { view: { phase: "draw" } });
  choose(0);
  show(HAND, { view: { phase: "draw" } });
  show(HAND);
  await staging.tapPile();
  choose(0, 4, 5);
  await staging.tapPile();
  await staging.discard();
  const doubts = ["You chose it before you drew.", "It is one of two kings that you chose.", ""];
  assert.deepEqual(log.doubts, doubts);
});

test("the top discard stays out when its group is taken back, until it is taken back alone", () => {
  const { staging, show } = seated();
  show(`${HAND} 9d`);
  staging.setOut(laying("take", "9d 9s 9h", "Kd Kh 2c"));
  assert.deepEqual(cardNames(staging.inHand), cards("4s 9s 9d"));
  onHand(staging)({ from: "staged", group: 1 })();
  staging.tapGroup(staging.groups[0]);
  assert.deepEqual([staging.groups.map((each) => each.cards), staging.stagedIds.size], [[["9d"]], 0]);
  staging.tapGroup(staging.groups[0]);
  assert.equal(staging.staged, null);
});

test("a discard is one card, with nothing set out, and carries the server's doubt", async () => {
  const { staging, log, choose } = seated(() => ({ doubt: { code: "wild" } }));
  choose(0, 1);
  staging.discard();
  staging.setOut(laying("meld", "Kd Kh 2c"));
  staging.discard();
  assert.deepEqual([log.played, log.explained.length], [[], 2]);
  staging.setOut(null);
  await fromHand(staging, () => staging.discard())({ from: "hand", ids: ["2c#0"] })();
  assert.deepEqual([log.played, log.doubts], [[{ verb: "discard", cards: ["2c"] }], ["It is wild."]]);
});
