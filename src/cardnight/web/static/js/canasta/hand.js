// The player's own hand and foot.

import { card, cardsOf, HIDDEN, spoken } from "../cards.js";
import { h } from "../dom.js";
import { arrange, freshIds } from "../table/holding.js";
import { pile } from "../table/parts.js";
import { counted } from "../words.js";
import { drops, liftFromHand } from "./dragging.js";
import { tinted } from "./melds.js";
import { inOrder } from "./order.js";
import { withIds } from "./staging.js";

/** @import { Turn } from "./turn.js" */

const FOOT_WIDTH = 62; // pixels, with the gap beside it
const MARGINS = 22;

/**
 * @param {Turn} turn
 * @param {number} seat
 */
function packetsToChoose({ table, controls }, seat) {
  const packets = [table.view.hands[seat], table.view.feet[seat]].map((text, index) => {
    const [first] = cardsOf(text);
    const caption = `Packet ${index + 1}`;
    const onTap = () => controls.play(`choose ${index + 1}`);
    const options = {
      label: `${caption}, ${spoken(first)} on top`,
      caption,
      thick: true,
      inviting: true,
      onTap,
      lift: () => ({ from: `packet ${index + 1}`, cards: [first] }),
    };
    return pile(`packet ${index + 1}`, options, tinted(table.facts, first));
  });
  return h("div", { class: "choose", "data-key": "choose", vars: { card: "76px" } }, packets);
}

/**
 * @param {Turn} turn
 * @param {number} seat
 */
export function held(turn, seat) {
  const { table, staging } = turn;
  if (table.view.choosing.includes(seat)) return h("div", { class: "held" }, packetsToChoose(turn, seat));
  // A player who has discarded the last card of the hand may look at the foot.
  const looking = !staging.hand.length;
  const cards = inOrder(table.facts, looking ? withIds(table.view.feet[seat]) : staging.inHand);
  const count = Math.max(cards.length, staging.mostHeld);
  const width = document.documentElement.clientWidth - MARGINS;
  // The foot gives way where it would cost a tall hand one more row. The name plate tells of it too.
  const [alone, beside] = [arrange(count, width), arrange(count, width - FOOT_WIDTH)];
  const foot = looking || beside.rows > Math.max(2, alone.rows) ? [] : cardsOf(table.view.feet[seat]);
  const fresh = freshIds(table, staging.hand);
  const buttons = cards.map(({ id, name }) =>
    h(
      "button",
      {
        class: fresh.has(id) && "fresh",
        "data-key": id,
        "data-slides": "",
        "aria-pressed": String(staging.chosenIds.has(id)),
        "aria-label": spoken(name) + (fresh.has(id) ? ", new" : ""),
        onTap: !looking && (() => staging.toggle(id)),
        lift: !looking && liftFromHand(turn, { id, name }),
      },
      tinted(table.facts, name),
    ),
  );
  const hand = { class: "hand", "data-place": `hand ${seat}`, role: "group", "aria-label": "Your hand" };
  const footPile = { label: `Your foot, ${counted(foot.length, "card")}`, caption: "Foot", thick: true };
  return h(
    "div",
    { class: "held", drop: drops(turn).onHand },
    h("div", { ...hand, vars: foot.length ? beside : alone }, buttons),
    foot.length > 0 && h("div", { class: "foot" }, pile(`foot ${seat}`, footPile, card(HIDDEN))),
  );
}
