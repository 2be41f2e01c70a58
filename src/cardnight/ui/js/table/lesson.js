// What a lesson adds to the table.

import { h } from "../dom.js";
import { cardsIn } from "../moves.js";

/** @import { Move, Table } from "../types.js" */

/** @param {Table} table */
export function lessonNote({ lesson }) {
  if (!lesson) return null;
  const count = lesson.step && h("span", { class: "aside" }, `Step ${lesson.step} of ${lesson.steps}.`);
  return h(
    "div",
    { class: "coach paper", role: "status", "data-key": "coach" },
    h("p", {}, count, " ", lesson.why, " ", h("strong", {}, lesson.do)),
  );
}

/**
 * Marks the cards of the hand that a lesson's step or a hint is about.
 * @param {Element} page
 * @param {Table} table
 * @param {Move} [hinted]
 */
export function highlightCards(page, { lesson, offers }, hinted) {
  const wanted = cardsIn(lesson ? offers[0] : hinted);
  for (const card of page.querySelectorAll(".hand .card")) {
    const index = wanted.indexOf(card.getAttribute("data-card") ?? "");
    if (index < 0) continue;
    card.parentElement?.classList.add("pointed-at");
    // Of twins, only as many as the move uses.
    wanted.splice(index, 1);
  }
}
