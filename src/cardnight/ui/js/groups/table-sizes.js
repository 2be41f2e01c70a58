// The menu of table sizes, which follows the menu of games.

import { h, part } from "../dom.js";

/**
 * Offers the sizes that the chosen rules allow. One that somebody has chosen stays if it can.
 * @param {number[]} liked The best first.
 */
export function offerSizes(liked) {
  const rules = /** @type {HTMLSelectElement | null} */ (document.querySelector("[name=rules]"));
  if (!rules) return;
  const { counts = "", usual } = rules.selectedOptions[0].dataset;
  const sizes = counts.split(" ");
  const size = /** @type {HTMLSelectElement} */ (part("[name=size]"));
  size.replaceChildren(...sizes.map((count) => h("option", {}, count)));
  size.value = [size.dataset.chosen, ...liked, usual].map(String).find((each) => sizes.includes(each)) ?? "";
  size.oninput = () => {
    size.dataset.chosen = size.value;
  };
}
