// The shapes of what the server sends. docs/programmers/http.md describes them.

/**
 * @typedef {object} Person
 * @property {number | null} person Their id. Null, like the name, in an empty seat.
 * @property {string | null} name
 * @property {string | null} bot
 * @property {boolean} host
 * @property {boolean} stand_in
 * @property {string | null} [picture]
 * @property {string | null} [replaced_by] Of a watcher: who was given their seat.
 * @property {number} [seat]
 *
 * @typedef {object} You
 * @property {number} person
 * @property {string} pace
 * @property {number | null} last_sent
 * @property {string | null} replaced_by The name of the watcher who was given this person's seat.
 * @property {boolean} scores_unread A slow table has gone on to the next round without waiting for them.
 * @property {boolean} former_host A player took the hosting over, and this person may take it back.
 *
 * Cards that are laid together. A game may say more of them, such as the meld that they go on.
 * @typedef {{cards: string[]} & Record<string, any>} Group
 *
 * As the server offers it and takes it. Its other keys are its targets, which are the game's own.
 * @typedef {{verb: string, cards?: string[], groups?: Group[]} & Record<string, any>} Move
 *
 * `lead` is the reason's first clause.
 * @typedef {{offer: Move, reason: string, lead: string}} Advice
 *
 * @typedef {object} TableEvent
 * @property {number} seq
 * @property {number} round
 * @property {number} seat
 * @property {number | null} [person] Who had the seat then. A record does not say.
 * @property {string | null} [name]
 * @property {Move} offer
 * @property {boolean} stand_in
 * @property {Transfer[]} transfers
 * @property {boolean} [allowed] The rules refuse it, and the table allowed it once.
 * @property {string[]} [after] In a replay: the change of rules that came just before it.
 *
 * @typedef {Person & {seat: number, side: number}} Seat
 * @typedef {{seq: number, kind: string, person?: number, name?: string, seat: number | null} & Record<string, any>} Notice
 * @typedef {{seq: number, person: number, name: string, text: string}} Message
 * @typedef {{game: number, names: string[], totals: number[], winners: number[], bots?: (string | null)[], at?: number, counts?: boolean}} GameResult
 * @typedef {{connected: number[], nameless: number, stalled: boolean, now: number}} Presence
 * @typedef {{source: string, target: string, cards: string[]}} Transfer
 * @typedef {{label: string, points: number, by_host?: boolean}} ScoreLine
 * @typedef {{id: number, round: number, side: number, label: string, points: number}} Adjustment
 * @typedef {{family: string, name: string, based_on: string, rounds: number} & Record<string, any>} Rules
 */

/**
 * @template [View=any], [Facts=any]
 * @typedef {{round: number, view: View, facts: Facts, lines: ScoreLine[][], scores: number[], dealt_by?: object}} FinishedRound
 */

/**
 * @template [View=any], [Facts=any]
 * @typedef {object} Table
 * @property {string} id
 * @property {number} seq
 * @property {"waiting" | "playing" | "over"} status
 * @property {number} game
 * @property {number | null} seat Null for a watcher.
 * @property {You | null} you Null until a name is given.
 * @property {Seat[]} seats
 * @property {Person[]} watchers
 * @property {{closed: boolean, hints: boolean, slow: boolean, call: string | null, clock: number | null}} settings
 * @property {number[]} player_counts
 * @property {Rules} rules
 * @property {View} view
 * @property {Facts} facts
 * @property {string[]} legal In notation. The page only looks whether it has changed.
 * @property {Move[]} offers
 * @property {string} round_word
 * @property {number[]} to_act
 * @property {number} moved_at In seconds, by the server's clock.
 * @property {number} patience Seconds until a guest may call a stand-in for an absent host.
 * @property {boolean} between_rounds
 * @property {boolean} can_undo
 * @property {boolean} low_wins
 * @property {TableEvent[]} events
 * @property {Notice[]} notices
 * @property {Message | null} last_said
 * @property {number[][]} scores
 * @property {number[]} totals
 * @property {FinishedRound<View, Facts> | null} last_round
 * @property {Adjustment[]} adjustments
 * @property {{id: number, person: number, name: string, words: string[], when: string, waiting_for: number[]} | null} proposal
 * @property {boolean} rules_fixed
 * @property {boolean} rules_changed At this table.
 * @property {{step: number | null, steps: number, why: string, do: string} | null} lesson
 * @property {string | null} group Its id, for a member of the group that opened the table.
 * @property {boolean} organiser_hosts The group's organisers run it from their board, and nobody here is its host.
 * @property {boolean} club_night The group's evening has other tables too.
 * @property {boolean} over
 * @property {boolean} ended_early
 * @property {boolean} on_device It is the server's copy of a table that a device is playing.
 * @property {number[]} winners
 * @property {boolean} counts It was played to its end, and was no practice.
 * @property {GameResult[]} earlier
 * @property {number[]} [connected] Added by the page, while it knows: who has the table open.
 * @property {Move} [in_question] Added by the page: the move that waits for a second tap.
 * @property {{seat: number | null, move: Move}} [hinted] Added by the page: the move that the coach advises.
 * @property {boolean} [reading_scores] Added by the page: it is between rounds for this reader alone.
 * @property {boolean} [reviewing] Added by the page: a record is stepped through, with every card open.
 * @property {boolean} [shared] Added by the page: several players use this device, so nobody is "you".
 */

/**
 * @typedef {{legal: boolean, final?: boolean, code?: string, message?: string}} Verdict
 *
 * What a game's layout may ask of the page.
 * @typedef {object} Controls
 * @property {(move: Move, doubt?: () => Promise<string>) => Promise<boolean>} play Whether the move was made.
 *   It shows a refusal itself. `doubt` gives a reason to ask first, if there is one.
 * @property {(choice: {staged: Move | null, chosen: string[]}) => Promise<any>} preview
 * @property {(name: string) => Promise<any>} query As the transport's, for the player whose cards are shown.
 * @property {(name: string, args?: object) => Promise<any>} command
 * @property {(why: unknown) => void} explain Shows a sentence, or an error, in place of the prompt.
 * @property {() => void} redraw
 *
 * @typedef {import("./dom.js").Child} Child
 *
 * @typedef {{prompt: Child, actions: Child}} Prompt
 *
 * What a game shows for a round.
 * @typedef {object} Scene
 * @property {Child} felt
 * @property {Child} prompt
 * @property {Child} actions
 * @property {Child} [held] The player's own cards, below the prompt.
 * @property {CardWidths} cardWidths
 * @property {Transfer[]} [transfers] What is animated, where the table's events do not say.
 *
 * Words that are shown for a moment, and the place on the felt that they are about.
 * @typedef {{words: string, place?: string}} Moment
 *
 * In pixels. `farShare` is the size of the others' cards beside the player's own.
 * @typedef {{least: number, most: number, farLeast: number, farShare: number}} CardWidths
 */

/**
 * @template [T=Table]
 * @typedef {object} Layout
 * @property {(table: T) => Scene} scene
 * @property {(table: T) => boolean} hasPrivateCards Whether players who share a device must hide their cards from each other.
 * @property {(table: T, event: TableEvent) => string} describeEvent What a move did, to follow the mover's name.
 * @property {(table: T, move: Move) => string} nameMove Such as "Draw from the stock".
 * @property {boolean} [reasonNamesMove] Whether the reason for a hint begins by saying what to do.
 * @property {(table: T, round: FinishedRound) => string} ending A sentence on how the round ended.
 * @property {(table: T, round: FinishedRound, side: number) => Child} finishedCards
 * @property {(before: T, after: T) => Moment[]} [moments] What is worth a flourish.
 * @property {(table: T) => Child} [sheet] A score sheet of its own.
 * @property {(table: T) => Scene | null} [aside] What it shows on the felt in place of the score sheet.
 * @property {boolean} [undoRepeats] Whether a quick second tap on Undo is meant.
 * @property {(view: any) => Record<string, string>} [piles] For a replay, by name, if not the stock and the discards.
 * @property {(round: {deal_id?: string}) => unknown} [noteReplayed]
 */

export {};
