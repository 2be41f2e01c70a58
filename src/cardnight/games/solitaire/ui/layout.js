// Golf Solitaire on the felt.

import { cardsOf, named } from "../../../ui/js/cards.js";
import { h } from "../../../ui/js/dom.js";
import { registerLayout } from "../../../ui/js/layouts.js";
import { isOffered } from "../../../ui/js/moves.js";
import { say } from "../../../ui/js/table/parts.js";
import { nameOf } from "../../../ui/js/words.js";
import { BestLine } from "./best-line.js";
import { againstPar, dealInWords } from "./course.js";
import { scorecard } from "./scorecard.js";
import { noteDeals, noteSeen, RepeatReporter } from "./seen-deals.js";
import { CARD_WIDTHS, DRAW, tableau } from "./tableau.js";
import { describeEvent, ending, nameMove } from "./words.js";

/** @import { Controls, Layout, Move } from "../../../ui/js/types.js" */
/** @import { SolitaireTable } from "./course.js" */

/** @param {SolitaireTable} table */
function prompt(table) {
  const { view, seat } = table;
  if (seat === null) return say(`${nameOf(table, 0)} is playing.`);
  const [top] = cardsOf(view.foundation);
  if (!isOffered(table, "play")) return say(`Nothing goes on ${named(top)}.`, "Tap the stock.");
  return say(
    top ? `Play a card on ${named(top)}.` : "Play any card.",
    "Tap one that is a rank above or below.",
  );
}

/** @param {SolitaireTable} table */
function standing({ course, view, totals, scores, facts }) {
  const lines = [
    scores.length > 0 && `Total ${againstPar(totals[0], facts.par * scores.length)}`,
    dealInWords(course),
  ];
  return [
    lines.filter(Boolean).map((line) => h("p", {}, line)),
    course?.practice.includes(view.round) &&
      h(
        "p",
        { class: "practice pill" },
        "Practice",
        course.repeats.includes(view.round) && ": you have seen this deal",
      ),
  ];
}

/**
 * @param {Controls} controls
 * @returns {Layout<SolitaireTable>}
 */
function solitaireLayout(controls) {
  const bestLine = new BestLine(controls);
  const repeats = new RepeatReporter(controls);
  return {
    scene(table) {
      const { offers, view, in_question } = table;
      const plays = offers.filter(({ verb }) => verb === "play");
      const singled = in_question ?? table.hinted?.move;
      const lit = singled ? [singled] : plays.length ? plays : offers;
      const play = (/** @type {Move} */ move) => repeats.play(table, move);
      if (table.hinted) noteDeals(table);
      const look = !isOffered(table, "draw") ? "unready" : plays.length ? "" : "primary";
      return {
        felt: tableau(view, { lit, play: offers.length > 0 ? play : undefined }, standing(table)),
        prompt: prompt(table),
        actions:
          table.seat !== null &&
          h(
            "button",
            { class: ["button", look], "data-repeats": "", onTap: () => play(DRAW) },
            "Turn a card",
          ),
        cardWidths: CARD_WIDTHS,
      };
    },

    aside(table) {
      if (table.lesson) return null;
      repeats.follow(table);
      bestLine.follow(table);
      return bestLine.scene();
    },

    sheet: (table) => scorecard(table, !table.lesson && bestLine.verdict()),
    noteReplayed: ({ deal_id }) => deal_id && noteSeen(deal_id, "replay"),
    piles: (view) => ({ Stock: view.stock, Foundation: view.foundation }),
    undoRepeats: true,
    hasPrivateCards: () => false,
    finishedCards: () => [],
    describeEvent,
    nameMove,
    ending,
  };
}

registerLayout(solitaireLayout);
