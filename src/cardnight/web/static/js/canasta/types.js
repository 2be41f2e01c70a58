// The shapes of a Canasta-family table.

/** @import { Table } from "../types.js" */

/**
 * @typedef {object} CanastaView
 * @property {number} round
 * @property {number} turn
 * @property {"draw" | "play"} phase
 * @property {string[]} hands
 * @property {string[]} feet
 * @property {string[]} threes
 * @property {string} discards
 * @property {number} stock_size
 * @property {number[]} choosing
 * @property {boolean} foot_is_new
 * @property {boolean} must_go_out
 * @property {boolean} reshuffled
 * @property {number} [asking]
 * @property {"yes" | "no"} [answer]
 *
 * @typedef {{cards: string[], rank: string | null, name: string, kind: string, book: boolean}} Meld
 *
 * @typedef {object} SideFacts
 * @property {Meld[]} melds
 * @property {number | "book" | null} minimum Null once the side has opened.
 * @property {{kind: string, needed: number, short: number}[]} books
 *
 * @typedef {object} CanastaFacts
 * @property {SideFacts[]} sides
 * @property {string[]} wilds Their ranks.
 * @property {number} draw
 * @property {number} take
 * @property {number | null} went_out
 *
 * @typedef {Table<CanastaView, CanastaFacts>} CanastaTable
 *
 * A card in the hand. Its id tells it from its twins.
 * @typedef {{id: string, name: string}} Held
 */

export {};
