// A recorded game as the server lays it out: its rounds, each step of them, and the coach's marks.

import { here } from "../addresses.js";
import { codeOf } from "../api.js";
import { tokensFor } from "../memory.js";
import { withRetries } from "../table/hint.js";

/** @import { Transport } from "../seat/transport.js" */
/** @import { Advice, FinishedRound, Rules, Seat, Table, TableEvent } from "../types.js" */

/**
 * @typedef {{round: number, moves: number, totals: number[], scores: number[] | null}} RoundSummary
 * @typedef {{rules: Rules, low_wins: boolean, seats: Seat[], rounds: RoundSummary[]}} Summary
 * @typedef {{view: any, facts: any, to_act: number[], event?: TableEvent}} Step
 * @typedef {{steps: Step[], finished: FinishedRound | null, rules: Rules, deal_id?: string}} Round
 *
 * A choice that gave points away. `step` is the table just before it.
 * @typedef {{round: number, step: number, seat: number, cost: number} & Advice} Mark
 */

const MARKS_EACH = 5;
// Less than this is within what the coach can tell.
const LEAST_COST = 1;

export class Replay {
  /**
   * @param {string} id The review's. Empty for a table's game, which is opened here.
   * @param {string} tableId
   * @param {Transport} transport
   */
  constructor(id, tableId, transport) {
    this.id = id;
    this.tableId = tableId;
    this.transport = transport;
    /** @type {Summary | null} */
    this.summary = null;
    /** @type {Map<number, Round>} */
    this.loaded = new Map();
    /** @type {Map<number, {marks: Mark[], judged: number}>} By round. */
    this.coached = new Map();
  }

  get rounds() {
    return this.summary?.rounds ?? [];
  }

  /**
   * A server that has restarted has forgotten the review, but can open a table's game again.
   * @param {string} name
   * @param {number} [round]
   */
  async query(name, round) {
    const ask = () => this.transport.query(null, name, { review: this.id, round });
    try {
      if (this.id) return await ask();
    } catch (error) {
      if (!this.tableId || codeOf(error) !== "no-such-review") throw error;
    }
    const game = Number(here().searchParams.get("game")) || null;
    this.id = (await this.transport.query(tokensFor(this.tableId)[0], "open-review", { game })).id;
    return ask();
  }

  async open() {
    this.summary = await this.query("review");
  }

  /** @param {number} number */
  async load(number) {
    const round = this.loaded.get(number) ?? withFullSteps(await this.query("review-round", number));
    this.loaded.set(number, round);
    return round;
  }

  /**
   * Has the coach work on a little, in this round if that is not done. False once all are.
   * @param {number} first
   */
  async coach(first) {
    const left = this.rounds.filter(({ round, moves }) => (this.coached.get(round)?.judged ?? 0) < moves);
    const { round } = left.find((each) => each.round === first) ?? left[0] ?? {};
    if (round === undefined) return false;
    const { marks, judged } = await withRetries(() => this.query("review-marks", round));
    this.coached.set(round, { judged, marks: marks.map((/** @type {Mark} */ mark) => ({ ...mark, round })) });
    return true;
  }

  /**
   * The step that shows a loaded round's score sheet or, if it has none, its last move.
   * @param {number} number
   */
  lastStep(number) {
    const { steps, finished } = /** @type {Round} */ (this.loaded.get(number));
    return steps.length - (finished ? 0 : 1);
  }

  /**
   * The round and the step that a step back or on leads to, if any.
   * @param {{number: number, step: number} | null} at
   * @param {-1 | 1} way
   * @returns {[number, number] | undefined}
   */
  neighbour(at, way) {
    if (!at) return;
    const { number, step } = at;
    if (step + way >= 0 && step + way <= this.lastStep(number)) return [number, step + way];
    const next = this.rounds.find((each) => each.round === number + way);
    return next && [next.round, way > 0 ? 0 : next.moves + 1];
  }

  /** The share of all moves that the coach has looked at. */
  get progress() {
    const judged = [...this.coached.values()].reduce((sum, each) => sum + each.judged, 0);
    const moves = this.rounds.reduce((sum, each) => sum + each.moves, 0);
    return moves ? judged / moves : 1;
  }

  /** Each player's costliest choices so far, the worst first. */
  get marks() {
    const all = [...this.coached.values()].flatMap(({ marks }) => marks);
    const costly = all.filter(({ cost }) => cost >= LEAST_COST).sort((a, b) => b.cost - a.cost);
    return (this.summary?.seats ?? []).flatMap(({ seat }) =>
      costly.filter((mark) => mark.seat === seat).slice(0, MARKS_EACH),
    );
  }

  /**
   * As a watcher would be shown it, so that the table's own layouts can draw it. One step past the last move
   * is the score sheet.
   * @param {number} number A round that is loaded.
   * @param {number} at
   * @returns {Table}
   */
  tableAt(number, at) {
    const { steps, finished, rules } = /** @type {Round} */ (this.loaded.get(number));
    const scored = at >= steps.length;
    const index = this.rounds.findIndex(({ round }) => round === number);
    const { totals, scores } = this.rounds[index];
    return /** @type {any} */ ({
      ...this.summary,
      rules,
      ...steps[Math.min(at, steps.length - 1)],
      ...{ id: this.id, game: 1, seq: at, seat: null, you: null, status: "playing", settings: {} },
      ...{ offers: [], events: [], notices: [], adjustments: [], earlier: [], winners: [], watchers: [] },
      seats: this.summary?.seats.map((seat) => ({ ...seat, person: null })),
      scores: this.rounds.slice(0, index + Number(scored)).map((each) => each.scores),
      totals: totals.map((total, side) => total + (scored ? (scores?.[side] ?? 0) : 0)),
      last_round: scored ? finished : null,
      between_rounds: scored,
      reviewing: true,
    });
  }
}

/**
 * Each step comes with only what differs from the one before.
 * @param {Round} round
 */
function withFullSteps(round) {
  round.steps.reduce((last, step) => {
    const entries = Object.entries({ ...last.view, ...step.view });
    step.view = Object.fromEntries(entries.filter(([, value]) => value !== null));
    step.facts = { ...last.facts, ...step.facts };
    return step;
  });
  return round;
}
