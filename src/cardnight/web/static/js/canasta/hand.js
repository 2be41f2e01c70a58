// The player's own hand and foot.

import { card, cardsOf, HIDDEN, spoken } from "../cards.js";
import { h } from "../dom.js";
import { cardScale } from "../preferences.js";
import { pile } from "../table/parts.js";
import { counted } from "../words.js";
import { drops, liftFromHand } from "./dragging.js";
import { tinted } from "./melds.js";
import { inOrder } from "./order.js";
import { withIds } from "./staging.js";

/** @import { Turn } from "./turn.js" */
/** @import { CanastaTable, Held } from "./types.js" */

const FOOT_WIDTH = 62; // pixels, with the gap beside it
const MARGINS = 22;
const SMALLEST = 50;
const FINGER = 44;
const MOST_OF_THE_SCREEN = 0.23;
// The corner that holds a card's rank and suit, in card widths.
const INDEX_WIDTH = 0.52;
const INDEX_HEIGHT = 0.92;

/**
 * Shares the cards over as few rows as leave each its corner index, and a strip wide enough for a finger.
 * @param {number} count
 * @param {number} room
 */
function arrange(count, room) {
  const { clientWidth, clientHeight } = document.documentElement;
  const tallest = clientHeight * MOST_OF_THE_SCREEN * cardScale();
  /** @param {number} width */
  const rowsAt = (width) => {
    const narrowest = Math.max(width * INDEX_WIDTH, FINGER);
    return Math.max(1, Math.ceil(count / (1 + Math.floor((room - width) / narrowest))));
  };
  const smallest = Math.round(SMALLEST * Math.max(1, cardScale()));
  let width = Math.round(
    Math.max(smallest, cardScale() * Math.min(104, clientHeight * 0.11, clientWidth * 0.16)),
  );
  while (width > smallest && rowsAt(width) * width * INDEX_HEIGHT > tallest) width -= 1;
  const rows = rowsAt(width);
  const columns = Math.max(1, Math.ceil(count / rows));
  const step = Math.floor(Math.min(Math.max(FINGER, width * 0.8), (room - width) / Math.max(1, columns - 1)));
  const row = width * INDEX_HEIGHT;
  // Where room is short the last row is cut off below its index, like the others.
  const rest = Math.max(0, Math.min(width * 1.4 - row, tallest - rows * row));
  return { card: `${width}px`, step: `${step}px`, row: `${row}px`, rest: `${rest}px`, rows, columns };
}

/**
 * The cards that have come from the stock or the pile since the player's last discard.
 * @param {CanastaTable} table
 * @param {Held[]} hand
 */
function freshIds(table, hand) {
  const own = `hand ${table.seat}`;
  /** @type {string[]} */
  let fresh = [];
  for (const { seat, move, round, transfers } of table.events) {
    if (round !== table.view.round) continue;
    if (seat === table.seat && /^(discard|draw|take)/.test(move)) fresh = [];
    for (const { source, target, cards } of transfers) {
      if (target === own && !source.startsWith("foot")) fresh.push(...cards);
      if (source === own) fresh = without(fresh, cards);
    }
  }
  const ids = new Set();
  for (const { id, name } of [...hand].reverse()) {
    if (fresh.includes(name)) ids.add(id);
    fresh = without(fresh, [name]);
  }
  return ids;
}

/**
 * @param {string[]} cards
 * @param {string[]} gone
 */
function without(cards, gone) {
  const left = [...cards];
  for (const name of gone) if (left.includes(name)) left.splice(left.indexOf(name), 1);
  return left;
}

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
