// The score sheet: the holes against par, and personal bests.

import { h } from "../../../ui/js/dom.js";
import { scoreSheet } from "../../../ui/js/table/frame.js";
import { earlier } from "../../../ui/js/table/sheet.js";
import { counted, figure, listed } from "../../../ui/js/words.js";
import { againstPar, dealInWords, personalBests } from "./course.js";

/** @import { Child } from "../../../ui/js/types.js" */
/** @import { SolitaireTable } from "./course.js" */

/** @param {SolitaireTable} table */
function holes({ rules, scores, facts, course, last_round }) {
  const first = (last_round?.round ?? 0) - scores.length + 1;
  const cells = Array.from({ length: rules.rounds }, (_, index) => {
    const [score] = scores[index + 1 - first] ?? [];
    const practice = score !== undefined && course?.practice.includes(index + 1);
    return h(
      "li",
      { class: [score < facts.par && "under", score > facts.par && "over"] },
      h("span", {}, h("span", { class: "unseen" }, "Hole "), index + 1),
      h(
        "b",
        {},
        score === undefined ? "" : figure(score),
        practice && h("sup", { role: "img", "aria-label": "practice" }, "*"),
      ),
    );
  });
  return h("ol", { class: "holes", "aria-label": "Scores by hole" }, cells);
}

/** @param {SolitaireTable} table */
function whyPractice({ course }) {
  const { practice = [], repeats = [] } = course ?? {};
  const seen = `${repeats.length > 1 ? "holes" : "hole"} ${listed(repeats.map(String))}`;
  return [
    repeats.length > 0 && `You had seen the cards of ${seen} before. `,
    practice.length > repeats.length && "An undo or a hint makes a hole practice.",
  ];
}

/** @param {SolitaireTable} table */
function bests(table) {
  const { hole, game } = personalBests(table);
  const { course, last_round, over, totals, rules } = table;
  const counts = last_round && !course?.practice.includes(last_round.round);
  /** @type {(label: string, score: number | null, now: unknown) => Element} */
  const line = (label, score, now) =>
    h(
      "div",
      {},
      h("dt", {}, label),
      h("dd", {}, Boolean(now) && h("mark", {}, "This one!"), score === null ? "None yet" : figure(score)),
    );
  return h(
    "section",
    { class: "result paper" },
    h("h3", {}, `Your personal bests${course?.winnable ? " on winnable deals" : ""}`),
    h(
      "dl",
      { class: "lines" },
      line("One hole", hole, counts && last_round.scores[0] === hole),
      rules.rounds > 1 &&
        line(counted(rules.rounds, "hole"), game, over && !course?.practice.length && totals[0] === game),
    ),
  );
}

/**
 * @param {SolitaireTable} table
 * @param {Child} verdict On the hole that has just ended.
 */
export function scorecard(table, verdict) {
  const { last_round: round, totals, scores, facts, course, over, between_rounds } = table;
  const par = facts.par * scores.length;
  const total = againstPar(totals[0], par);
  const hole = round && `Hole ${round.round}`;
  const ended = round && (between_rounds || over) && !table.ended_early;
  return scoreSheet(
    over && scores.length > 0
      ? h("h2", { class: "winner" }, `${counted(scores.length, "hole")} in ${total}`)
      : h(
          "h2",
          {},
          ended ? `${hole}: you scored ${againstPar(round.scores[0], facts.par)}` : "Scores so far",
        ),
    h(
      "section",
      { class: "scorecard stack paper" },
      holes(table),
      h("p", {}, scores.length > 0 && h("strong", {}, `Total ${total}. `), `Par is ${facts.par} a hole.`),
      Boolean(course?.practice.length) &&
        h("p", { class: "aside" }, "* Practice, which sets no personal best. ", whyPractice(table)),
    ),
    h(
      "div",
      { class: "results row" },
      ended &&
        verdict &&
        h(
          "section",
          { class: "result paper verdict" },
          h("h3", {}, [hole, dealInWords(course)].filter(Boolean).join(" · ")),
          h("div", { role: "status" }, verdict),
        ),
      table.seat !== null && !table.lesson && bests(table),
    ),
    earlier(table),
  );
}
