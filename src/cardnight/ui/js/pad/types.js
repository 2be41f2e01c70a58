// What the server says about a pad, and what this device keeps of it.

/**
 * @typedef {Record<string, any>} Answers
 * @typedef {{table: Answers, sides: Answers[]}} Entry
 * @typedef {[string, number][]} Lines
 *
 * @typedef {object} Field
 * @property {string} key
 * @property {"count" | "points" | "score" | "flag" | "choice" | "grid"} kind
 * @property {string} label
 * @property {string} hint
 * @property {string} section
 * @property {[string, string][]} options
 * @property {[number, number]} shape
 * @property {any} usual
 * @property {Record<string, unknown[]>[]} unless
 *
 * @typedef {object} Heading
 * @property {string} id
 * @property {string} site
 * @property {string} name
 * @property {string} word
 * @property {string[]} names
 * @property {number} dealer The first.
 * @property {string[]} sides
 * @property {{table: Field[], sides: Field[][]}} form
 *
 * @typedef {object} Round
 * @property {number} version
 * @property {Entry} entry
 * @property {Lines[]} lines
 * @property {number[]} scores
 * @property {string[]} overruled
 * @property {number[] | null} earlier The scores before its latest correction.
 *
 * @typedef {{id: string, name: string}} Group
 * @typedef {{rules: string, table: string, at: number, organiser: boolean}} Scorer `at` is a club table's number.
 * @typedef {{rules: string, names: string[], dealer: number, group?: string, table: string}} Setup
 * @typedef {{title: string, at: number, game: string, house: object | null}} Club What a device needs for a table's pad.
 *
 * @typedef {object} Scores
 * @property {number} seq
 * @property {string} stamp It differs whenever anything else here does.
 * @property {string[]} changes The id of each so far.
 * @property {"counts" | "replaced" | "spare" | "deleted"} status In its group's history.
 * @property {Group | null} group
 * @property {Scorer | null} scorer Null for a follower.
 * @property {string[]} sides
 * @property {string} headline
 * @property {string} note
 * @property {Round[]} rounds
 * @property {number[]} totals
 * @property {number[]} leaders
 * @property {number[]} left_early Sides that have gone home.
 * @property {{last: number, to_open: string[]} | null} next `last` is the last round that can be typed yet.
 * @property {boolean} stopped
 *
 * @typedef {{lines: Lines[], missing: string[], questions: string[], cancelled: number[][]}} Review
 *
 * A round as it is being typed.
 * @typedef {object} Draft
 * @property {Entry} entry Numbers may still be text.
 * @property {number} version
 * @property {string[]} overruled
 * @property {string} [id] Once it is saved, and until the server has it.
 * @property {string} [problem] Why the server did not take it.
 * @property {string[]} [questions]
 * @property {boolean} [lost] The server had it, until it was restored from a backup.
 *
 * As much of the scores as it takes to notice a restore, and to make up for it.
 * @typedef {{changes: string[], rounds: Draft[]}} Seen
 */

export {};
