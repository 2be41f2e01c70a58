// One pad as this device knows it: the server's scores, and the rounds that the server does not have yet.

import { codeOf, request, sentenceOf } from "../api.js";
import { keep, recall } from "../storage.js";
import { asSent } from "./answers.js";

/** @import { Draft, Entry, Heading, Review, Scores } from "./types.js" */

// The server is down, or its disk is: the same change may work later.
/** @type {Record<string, string>} */
const TROUBLES = {
  unreachable: "No connection.",
  "not-stored": "The server cannot save just now.",
  "server-error": "Something went wrong in the server.",
};

/** @param {unknown} error */
export const isPassing = (error) => codeOf(error) in TROUBLES;

const newId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(3)), (n) => (n + 2 ** 32).toString(36)).join("");

export class Pad {
  /** @type {Scores | null} */
  scores = null;
  /** @type {{rules: string, group: {id: string, name: string} | null} | null} Null for a follower. */
  scorer = null;
  /** @type {Record<number, Draft>} */
  drafts = {};
  token = "";
  /** Why the server cannot be used now, if it cannot. */
  trouble = "";
  /** Whether the browser lets the page keep anything. */
  isKept = true;
  #sending = false;

  /**
   * @param {Heading} heading
   * @param {() => void} redraw
   */
  constructor(heading, redraw) {
    this.heading = heading;
    this.redraw = redraw;
    this.recall();
  }

  recall() {
    const kept = recall(`pad:${this.heading.id}`);
    this.token = kept?.token ?? this.token;
    this.drafts = kept?.drafts ?? this.drafts;
  }

  keep() {
    const { id, name, sides } = this.heading;
    const { token, drafts, scores } = this;
    const over = scores?.next === null;
    this.isKept = keep(`pad:${id}`, { token, drafts, name, sides, over, at: Date.now() });
  }

  /**
   * A secret from a link replaces the one that is kept only if it is right.
   * @param {string} token
   */
  async adopt(token) {
    await request(`/pads/${this.heading.id}`, token);
    this.token = token;
    this.keep();
  }

  /**
   * @param {string} route
   * @param {object} [body]
   */
  async #ask(route, body) {
    try {
      const answer = await request(`/pads/${this.heading.id}${route}`, this.token || null, body);
      // A server with a full disk still answers questions.
      const stillWaits = route !== "/write" && Object.values(this.drafts).some(({ id }) => id);
      if (!(stillWaits && this.trouble === TROUBLES["not-stored"])) this.trouble = "";
      return answer;
    } catch (error) {
      const code = codeOf(error);
      this.trouble = TROUBLES[code] ?? "";
      throw error;
    }
  }

  /** @param {Scores} scores */
  #take(scores) {
    if (this.scores && scores.seq < this.scores.seq) return;
    const isNews = scores.seq !== this.scores?.seq;
    this.scores = scores;
    if (isNews) this.keep();
  }

  async refresh() {
    try {
      const known = this.scores && (this.scorer || !this.token);
      const answer = await this.#ask(known ? `?seen=${this.scores?.seq}` : "");
      if (answer) this.#take(answer);
      this.scorer = answer ? answer.scorer : this.scorer;
      await this.send();
    } catch (error) {
      if (codeOf(error) === "not-the-scorer") this.token = "";
      else this.trouble ||= sentenceOf(error);
    }
    this.redraw();
  }

  /** The round that the scorer has not saved yet, counting those that wait to be sent. */
  get upcoming() {
    let number = (this.scores?.rounds.length ?? 0) + 1;
    while (this.drafts[number]?.id) number += 1;
    return number;
  }

  /**
   * What is typed for a round; or else what the pad has, or a blank in the way of the round before.
   * @param {number} number
   * @returns {Draft}
   */
  draft(number) {
    const rounds = this.scores?.rounds ?? [];
    const { entry, version = 0, overruled = [] } = rounds[number - 1] ?? {};
    const method = (this.drafts[number - 1] ?? rounds[number - 2])?.entry.table.method;
    const blank = { table: { method }, sides: this.heading.sides.map(() => ({})) };
    return this.drafts[number] ?? { entry: JSON.parse(JSON.stringify(entry ?? blank)), version, overruled };
  }

  /**
   * @param {number} number
   * @param {(entry: Entry) => void} change
   */
  edit(number, change) {
    const { entry, version, overruled } = this.draft(number);
    change(entry);
    this.drafts[number] = { entry, version, overruled };
    this.keep();
  }

  /** @param {number} number */
  discard(number) {
    delete this.drafts[number];
    this.keep();
  }

  /**
   * @param {number} number
   * @returns {Promise<Review>}
   */
  review(number) {
    return this.#ask("/check", { round: number, ...asSent(this.draft(number).entry, this.heading.form) });
  }

  /**
   * It is kept here first, so that it is sent later if it cannot be now.
   * @param {number} number
   * @param {string[]} [overruling]
   */
  async save(number, overruling = []) {
    const { entry, version, overruled, id = newId() } = this.draft(number);
    this.drafts[number] = { entry, version, overruled: [...overruled, ...overruling], id };
    this.keep();
    this.redraw();
    if (!this.trouble) await this.send();
  }

  /** In the order of play. A round waits for the one before it. */
  async send() {
    if (this.#sending) return;
    this.#sending = true;
    try {
      for (let number = 1; number <= (this.scores?.rounds.length ?? 0) + 1; number += 1) {
        if (this.drafts[number]?.id) await this.#sendOne(number);
      }
    } catch (error) {
      if (!isPassing(error)) throw error;
    } finally {
      this.#sending = false;
    }
  }

  /** @param {number} number */
  async #sendOne(number) {
    const { id, entry, version, overruled } = this.drafts[number];
    const isUnchanged = () => this.drafts[number]?.id === id;
    try {
      const body = { id, round: number, version, overruled, ...asSent(entry, this.heading.form) };
      this.#take(await this.#ask("/write", body));
      if (isUnchanged()) this.discard(number);
    } catch (error) {
      const code = codeOf(error);
      if (isPassing(error)) throw error;
      /** @type {Draft} */
      const refused = { entry, version, overruled, problem: sentenceOf(error) };
      if (code === "questioned") refused.questions = (await this.review(number)).questions;
      if (code === "stale") {
        this.#take(await this.#ask(""));
        refused.version = this.scores?.rounds[number - 1]?.version ?? 0;
        refused.problem += " Save again to replace it with this.";
      }
      if (isUnchanged()) this.drafts[number] = refused;
      this.keep();
    }
  }

  /**
   * A round that is taken back is kept as a draft, so that nothing typed is lost.
   * @param {number} number
   */
  async undo(number) {
    const { entry, version, overruled, earlier } = /** @type {Scores} */ (this.scores).rounds[number - 1];
    this.#take(await this.#ask("/undo", { id: newId(), round: number, version }));
    if (earlier) return;
    this.drafts[number] = { entry, version: 0, overruled };
    this.keep();
  }

  /** @param {boolean} stopped */
  async stop(stopped) {
    this.#take(await this.#ask("/stop", { id: newId(), stopped }));
  }
}
