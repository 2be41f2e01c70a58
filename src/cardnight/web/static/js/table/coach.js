// What a lesson adds to the table.

import { cardsOf } from "../cards.js";
import { h } from "../dom.js";

/** @import { Table } from "../types.js" */

/** @param {Table} table */
export function coach({ lesson }) {
  if (!lesson) return null;
  const count = lesson.step && h("span", { class: "aside" }, `Step ${lesson.step} of ${lesson.steps}.`);
  return h(
    "div",
    { class: "coach paper", role: "status", "data-key": "coach" },
    h("p", {}, count, " ", lesson.why, " ", h("strong", {}, lesson.do)),
  );
}

/**
 * Marks the cards of the hand that the step is about.
 * @param {Element} page
 * @param {Table} table
 */
export function pointAtCards(page, { lesson, legal }) {
  const wanted = lesson ? cardsOf(legal[0] ?? "") : [];
  for (const card of page.querySelectorAll(".hand .card")) {
    card.parentElement?.classList.toggle("pointed-at", wanted.includes(card.getAttribute("data-card") ?? ""));
  }
}
