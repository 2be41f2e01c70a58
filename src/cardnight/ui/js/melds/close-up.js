// Melds spread out in a dialog, each with its cards and points.

import { h } from "../dom.js";
import { button } from "../table/parts.js";
import { tinted } from "./felt.js";

/**
 * @param {import("./felt.js").Facts} facts
 * @param {string} title
 * @param {{name: string, worth: string, cards: string[], sought?: boolean}[]} melds
 */
export function showMelds(facts, title, melds) {
  const close = () => dialog.close();
  const rows = melds.map(({ name, worth, cards, sought }) =>
    h(
      "li",
      { class: sought && "sought" },
      h("p", { class: "row apart" }, h("strong", {}, name), h("span", {}, worth)),
      h(
        "p",
        { class: "left-over" },
        cards.map((each) => tinted(facts, each)),
      ),
    ),
  );
  const dialog = /** @type {HTMLDialogElement} */ (
    h(
      "dialog",
      { class: "close-up paper", "aria-label": title },
      h("div", { class: "panel-head bar" }, h("h2", {}, title), button("Close", close)),
      h("ul", { class: "divided", tabindex: 0, "aria-label": "Melds" }, rows),
    )
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.appendChild(dialog).showModal();
  dialog.querySelector(".sought")?.scrollIntoView({ block: "center" });
}
