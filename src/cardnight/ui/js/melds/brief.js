// A meld's compact form. The stylesheet shows it in place of the cards where room is short.

import { h } from "../dom.js";

/** @import { Child } from "../types.js" */

/** @type {(id: string, look: string) => Element} */
export function symbol(id, look) {
  return h("svg", { class: look, viewBox: "0 0 100 100" }, h("use", { href: `#${id}` }));
}

/** @param {string} rank A joker's is a star. */
export function rankGlyph(rank) {
  if (rank === "Jo") return symbol("star", "glyph");
  const viewBox = rank === "T" ? "-6 -4 42 44" : "-4 -4 35 44";
  return h("svg", { class: ["glyph", rank === "T" && "ten"], viewBox }, h("use", { href: `#rank-${rank}` }));
}

/** @param {string} suit */
export function pip(suit) {
  return symbol(`pip-${suit}`, `pip suit-${suit}`);
}

/**
 * @param {string[]} ranks One, or the two ends of a run.
 * @param {Child} below
 * @param {number} [wilds] Each is a star.
 */
export function brief([first, last], below, wilds = 0) {
  return h(
    "span",
    { class: ["brief", wilds > 0 && "starred"], "aria-hidden": "true" },
    h("span", {}, rankGlyph(first), last && ["-", rankGlyph(last)]),
    h("span", {}, below),
    wilds > 0 &&
      h(
        "span",
        { class: "stars" },
        Array.from({ length: wilds }, () => symbol("star", "star")),
      ),
  );
}
