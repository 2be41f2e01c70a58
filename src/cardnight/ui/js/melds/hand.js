// The player's own cards, in a game with melds: their rows, and which of them are new.

import { countedRank, spoken, without } from "../cards.js";
import { h, part } from "../dom.js";
import { cardScale } from "../preferences.js";
import { pip } from "./brief.js";
import { fromHand, onHand } from "./dragging.js";
import { tinted } from "./felt.js";
import { cardNames, idsFor } from "./staging.js";

/** @import { Child, Table } from "../types.js" */
/** @import { Arrangement } from "./arrangement.js" */
/** @import { Held, Staging } from "./staging.js" */

const MARGINS = 4; // pixels
const SMALLEST = 48;
const FINGER = 44;
const MOST_OF_THE_SCREEN = 0.2;
// The corner that holds a card's rank and suit, in card widths.
const INDEX_WIDTH = 0.54;
const INDEX_HEIGHT = 1;

/**
 * Shares cards or stacks over as few rows as leave each its corner index, and a strip wide enough for a finger.
 * They are `cramped` if that takes more rows than are easy to read.
 * @param {number} count
 * @param {number} taken Pixels of the page's width that something else needs.
 */
export function arrange(count, taken) {
  const { clientWidth, clientHeight, classList } = part("#page");
  const scale = classList.contains("full-felt") ? Math.min(1, cardScale()) : cardScale();
  const narrow = clientWidth <= 700 && clientHeight > 520;
  const room = clientWidth - (clientWidth > 400 ? 5 : 1) * MARGINS - taken;
  const forTheFelt = clientHeight > 520 ? 460 : 290;
  const tallest = Math.min(clientHeight * MOST_OF_THE_SCREEN * scale ** 1.5, clientHeight - forTheFelt);
  /** @param {number} width */
  const rowsAt = (width) => {
    const narrowest = Math.max(width * INDEX_WIDTH, FINGER);
    return Math.max(1, Math.ceil(count / (1 + Math.floor((room - width) / narrowest))));
  };
  const wanted = Math.round(
    Math.max(SMALLEST, scale * Math.min(104, clientHeight * 0.11, clientWidth * 0.16)),
  );
  let width = wanted;
  while (width > SMALLEST && rowsAt(width) * width * INDEX_HEIGHT > tallest) width -= 1;
  const rows = rowsAt(width);
  const columns = Math.max(1, Math.ceil(count / rows));
  const step = Math.floor(Math.min(Math.max(FINGER, width * 0.8), (room - width) / Math.max(1, columns - 1)));
  const row = width * INDEX_HEIGHT;
  // Where room is short the last row is cut off below its index, like the others.
  const rest = Math.max(0, Math.min(width * 1.4 - row, tallest - rows * row));
  const vars = { card: `${width}px`, step: `${step}px`, row: `${row}px`, rest: `${rest}px`, rows, columns };
  return { vars, cramped: rows > (narrow ? 2 : 1) };
}

/**
 * The cards that have come into the hand since the player's last draw or discard.
 * @param {Table} table
 * @param {Held[]} hand
 * @param {string} [wholeHand] A place whose cards are a new hand, and so are not marked.
 */
export function freshIds(table, hand, wholeHand) {
  const own = `hand ${table.seat}`;
  /** @type {string[]} */
  let fresh = [];
  for (const { seat, offer, round, transfers } of table.events) {
    if (round !== table.view.round) continue;
    if (seat === table.seat && ["discard", "draw", "take"].includes(offer.verb)) fresh = [];
    for (const { source, target, cards } of transfers) {
      if (target === own && source !== wholeHand) fresh.push(...cards);
      if (source === own) fresh = without(fresh, cards);
    }
  }
  return idsFor([...hand].reverse(), fresh);
}

/**
 * A pip for each card or, past four, the count and a pip for each suit.
 * @param {string[]} names
 */
function suitsOf(names) {
  const suits = names.map((name) => name[1]).sort();
  const pips = (suits.length > 4 ? [...new Set(suits)] : suits).map(pip);
  return h("span", { class: "badge suits-held" }, suits.length > 4 && suits.length, pips);
}

/**
 * @typedef {object} HandOptions
 * @property {Record<string, string | number>} vars From `arrange`.
 * @property {(cards: Held[]) => unknown} [onTap] Without it, the cards are only looked at.
 * @property {string} [wholeHand] For `freshIds`.
 * @property {Child} [beside]
 * @property {(card: Held) => boolean} [suitMatters] Then a stack shows its suits in place of its count.
 * @property {(card: Held) => string | false} [markOf] A word that a game adds to a card.
 */

/**
 * The cards can be moved by a drag, or by a tap on their new place.
 * @param {Staging} staging
 * @param {Arrangement} arrangement
 * @param {Held[][]} stacks In the order in which they are shown. Most hold one card.
 * @param {HandOptions} options
 */
export function heldCards(staging, arrangement, stacks, options) {
  const { vars, onTap, wholeHand, beside, markOf, suitMatters } = options;
  const { table } = staging;
  const fresh = freshIds(table, staging.hand, wholeHand);
  const buttons = stacks.map((cards) => {
    const chosen = cards.filter(({ id }) => staging.chosenIds.has(id));
    const [mark, isFresh] = [markOf?.(cards[0]), cards.some(({ id }) => fresh.has(id))];
    const [names, stacked] = [cardNames(cards), cards.length > 1];
    const some = chosen.length > 0 && chosen.length < cards.length;
    const name = stacked ? `${countedRank(names)}: ${names.map(spoken).join(", ")}` : spoken(names[0]);
    // A chosen card brings the other chosen ones along.
    const lifted = chosen.length ? staging.chosen : cards;
    const moveHere = () => {
      if (!staging.chosen.some((card) => cards.includes(card))) arrangement.move(staging.chosen, cards[0]);
      staging.letGo();
    };
    const attributes = {
      class: [isFresh && "fresh", stacked && "stacked", mark],
      "aria-label": [name, some && `${chosen.length} chosen`, mark, isFresh && "new"]
        .filter(Boolean)
        .join(", "),
      "aria-pressed": String(chosen.length > 0),
      "data-key": cards[0].id,
      "data-slides": "",
      onTap: onTap && (arrangement.moving ? moveHere : () => onTap(cards)),
      lift: onTap && (() => ({ from: "hand", cards: cardNames(lifted), ids: lifted.map(({ id }) => id) })),
      /** @param {import("../dom.js").Dragged} dragged */
      drop: (dragged) =>
        !cards.some(({ id }) => dragged.ids?.includes(id)) && fromHand(staging, moveHere)(dragged),
    };
    const faces = cards.map((card, index) => {
      const face = tinted(table.facts, card.name, { below: Math.min(2, cards.length - 1 - index) });
      face.classList.toggle("chosen", chosen.includes(card));
      return face;
    });
    const count = h(
      "span",
      { class: "badge" },
      some ? `${chosen.length}/${cards.length}` : `×${cards.length}`,
    );
    return h(
      "button",
      attributes,
      faces,
      stacked && (!some && suitMatters?.(cards[0]) ? suitsOf(names) : count),
    );
  });
  const hand = {
    "data-place": `hand ${table.seat}`,
    "data-dealt": "",
    role: "group",
    "aria-label": "Your hand",
  };
  return h(
    "div",
    { class: "held", drop: onHand(staging) },
    h("div", { class: ["hand", arrangement.moving && "moving"], ...hand, vars }, buttons),
    beside,
  );
}
