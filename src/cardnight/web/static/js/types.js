// The shapes of what the server sends. docs/http.md describes them.

/**
 * @typedef {object} Seat
 * @property {number} seat
 * @property {number} side
 * @property {string | null} name
 * @property {string | null} bot
 * @property {boolean} host
 *
 * @typedef {{source: string, target: string, cards: string[]}} Transfer
 * @typedef {{seq: number, round: number, seat: number, move: string, transfers: Transfer[]}} TableEvent
 * @typedef {{label: string, points: number}} ScoreLine
 * @typedef {{family: string, name: string, based_on: string, rounds: number} & Record<string, any>} Rules
 */

/**
 * @template [View=any], [Facts=any]
 * @typedef {{round: number, view: View, facts: Facts, lines: ScoreLine[][], scores: number[]}} FinishedRound
 */

/**
 * @template [View=any], [Facts=any]
 * @typedef {object} Table
 * @property {string} id
 * @property {number} seq
 * @property {"waiting" | "playing" | "over"} status
 * @property {number | null} seat Null for a spectator.
 * @property {Seat[]} seats
 * @property {Rules} rules
 * @property {View} view
 * @property {Facts} facts
 * @property {string[]} legal
 * @property {number[]} to_act
 * @property {boolean} between_rounds
 * @property {boolean} can_undo
 * @property {boolean} low_wins
 * @property {TableEvent[]} events
 * @property {{seq: number, kind: "token" | "undo", seat: number}[]} notices
 * @property {number[][]} scores
 * @property {number[]} totals
 * @property {FinishedRound<View, Facts> | null} last_round
 * @property {boolean} over
 * @property {number[]} winners
 */

/**
 * @typedef {{legal: boolean, code?: string, message?: string}} Verdict
 *
 * What a game's layout may ask of the page.
 * @typedef {object} Controls
 * @property {(move: string) => Promise<void>} play Shows the refusal itself, if there is one.
 * @property {(move: string) => Promise<Verdict>} check
 * @property {(sentence: string) => void} explain Shows a sentence in place of the prompt.
 * @property {() => void} redraw
 *
 * @typedef {import("./dom.js").Child} Child
 *
 * What a game shows for a round.
 * @typedef {object} Scene
 * @property {Child} felt
 * @property {Child} prompt
 * @property {Child} actions
 * @property {Child} [held] The player's own cards, below the prompt.
 * @property {CardWidths} cardWidths
 *
 * In pixels. `farShare` is the size of the others' cards beside the player's own.
 * @typedef {{least: number, most: number, farLeast: number, farShare: number}} CardWidths
 *
 * @typedef {object} Layout
 * @property {(table: Table) => Scene} scene
 * @property {(table: Table, round: FinishedRound) => string} ending A sentence on how the round ended.
 * @property {(table: Table, round: FinishedRound, side: number) => Child} finishedCards
 */

export {};
