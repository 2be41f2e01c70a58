// The shapes of a Canasta-family table.

/** @import { Table } from "../../../ui/js/types.js" */

/**
 * @typedef {object} CanastaView
 * @property {number} round
 * @property {number} turn
 * @property {"draw" | "play"} phase
 * @property {string[]} hands
 * @property {string[]} [knees]
 * @property {string[]} feet
 * @property {string[]} [talons]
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
 * @typedef {object} Meld
 * @property {string[]} cards
 * @property {string | null} rank Null for a sequence.
 * @property {string} name
 * @property {string} kind
 * @property {string} [look] The usual kind that a family's own is drawn as.
 * @property {string} word Its kind as this game says it, such as "mixed".
 * @property {string} title What it is called once it is closed, such as "mixed canasta".
 * @property {boolean} title_says_name As "wild book" does of wilds.
 * @property {boolean} book
 * @property {number} points Of its cards.
 * @property {number} bonus For being a book.
 * @property {number} penalty What it costs if it stays unfinished.
 *
 * @typedef {object} SideFacts
 * @property {Meld[]} melds
 * @property {number | "book" | null} minimum Null once the side has opened.
 * @property {{kind: string, needed: number, short: number, word: string}[]} books
 *
 * @typedef {object} CanastaFacts
 * @property {SideFacts[]} sides
 * @property {string[]} wilds Their ranks.
 * @property {string} book The game's word for one.
 * @property {string[]} dead Ranks that nobody can meld.
 * @property {boolean} may_freeze
 * @property {string | null} frozen_by
 * @property {{seat: number, name: string, points: number} | null} special The hand held, or the one that was shown.
 * @property {number} draw None if drawing ends the round.
 * @property {number} take
 * @property {number | null} went_out
 * @property {boolean} last_turns Somebody has gone out, and the others play once more.
 * @property {boolean} must_ask
 * @property {"both" | "no" | "neither"} binding Which of a partner's answers the asker must follow.
 *
 * @typedef {Table<CanastaView, CanastaFacts>} CanastaTable
 */

export {};
