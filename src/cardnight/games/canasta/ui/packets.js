// The packets that a player has still to take up.

import { cardsOf } from "../../../ui/js/cards.js";
import { h } from "../../../ui/js/dom.js";
import { symbol } from "../../../ui/js/melds/brief.js";
import { counted } from "../../../ui/js/words.js";

/** @import { CanastaTable } from "./types.js" */

/**
 * The next to be taken up comes first.
 * @param {Pick<CanastaTable, "view" | "facts">} round
 * @param {number} seat
 * @returns {{name: string, place: string, cards: string[]}[]}
 */
export function packetsOf({ view }, seat) {
  return Object.entries({ talon: view.talons, knee: view.knees, foot: view.feet })
    .map(([name, texts]) => ({ name, place: `${name} ${seat}`, cards: cardsOf(texts?.[seat] ?? "") }))
    .filter(({ cards }) => cards.length);
}

/** @type {(table: CanastaTable, seat: number) => boolean} */
export function isInFoot(table, seat) {
  return table.rules.packets.length > 1 && !table.view.feet[seat];
}

/**
 * For a name plate: the size of each packet, or that the foot has been reached.
 * @type {(table: CanastaTable, seat: number) => import("../../../ui/js/types.js").Child}
 */
export function packetCounts(table, seat) {
  const counts = packetsOf(table, seat).map(({ name, place, cards }) => {
    const label = `${counted(cards.length, "card")} in the ${name}`;
    const attributes = { class: "packet", role: "img", "aria-label": label, "data-from": place };
    const sign = name === "foot" ? symbol("sole", "sole") : "+";
    return h("span", attributes, sign, h("span", { class: "packet-name" }, name), cards.length);
  });
  return [counts, isInFoot(table, seat) && h("em", { class: "in-foot" }, "in foot")];
}
