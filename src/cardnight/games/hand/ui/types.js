// The shapes of a table of Hand.

/** @import { Table } from "../../../ui/js/types.js" */

/**
 * @typedef {object} HandView
 * @property {number} round
 * @property {number} turn
 * @property {"draw" | "play"} phase
 * @property {boolean} first_turn
 * @property {string[]} hands
 * @property {string} discards
 * @property {number} stock_size
 *
 * @typedef {object} Meld
 * @property {string[]} cards
 * @property {string} name
 * @property {number} points Towards an opening.
 * @property {string[]} joker_for The cards that, together, free its joker.
 *
 * @typedef {object} HandFacts
 * @property {{melds: Meld[], minimum: number | null}[]} seats The minimum is null after the opening.
 * @property {string[]} wilds Their ranks.
 * @property {boolean} draw_ends_round
 * @property {number | null} went_out
 * @property {"out" | "hand" | "stock" | null} ending
 *
 * @typedef {Table<HandView, HandFacts>} HandTable
 */

export {};
