// One pad as this device knows it: the server's scores, and the rounds that the server does not have yet.

import { codeOf, request, sentenceOf } from "../api.js";
import { CANNOT_SAVE } from "../refusal.js";
import { keep, recall } from "../storage.js";
import { forNewPad, hasGoneBack, seenOf, withLostRounds } from "./restored.js";
import { backUpToken, newId, openPad, recoverPads, startPad, unansweredToken } from "./tokens.js";

/** @import { Draft, Entry, Heading, Review, Scorer, Scores, Seen } from "./types.js" */

/** @typedef {Pad & {scores: Scores}} LoadedPad */

const AFTER_TYPING = 120; // milliseconds

// The server is down, or its disk is, or it has the wrong backup: the same change may work later.
/** @type {Record<string, string>} */
export const TROUBLES = {
  unreachable: "No connection.",
  "not-stored": CANNOT_SAVE,
  "server-error": "Something went wrong in the server.",
  "no-such-pad": "This pad is not on the server any more.",
};

/** @param {unknown} error */
export const isPassing = (error) => codeOf(error) in TROUBLES;

export class Pad {
  /** @type {Scores | null} */
  scores = null;
  /** @type {Record<number, Draft>} */
  drafts = {};
  token = "";
  /** @type {Review | null} What the round that is being typed would score. */
  review = null;
  /** Why the server cannot be used now: a code in `TROUBLES`, or else its own sentence. */
  trouble = "";
  /** Whether the browser lets the page keep anything. */
  isKept = true;
  /** @type {"" | "restored" | "moved"} What has happened to the pad, until that is dismissed. */
  news = "";
  /** @type {Seen} */
  #seen;
  #reviews = 0;
  #sending = false;
  #hasLookedForToken = false;
  #backedUp = "";

  /**
   * @param {Heading} heading
   * @param {() => void} redraw
   */
  constructor(heading, redraw) {
    this.heading = heading;
    this.redraw = redraw;
    this.#seen = recall(`pad:${heading.id}`)?.seen ?? { changes: [], rounds: [] };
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
    this.isKept = keep(`pad:${id}`, { token, drafts, name, sides, over, seen: this.#seen, at: Date.now() });
  }

  /** @returns {this is LoadedPad} */
  isLoaded() {
    return this.scores !== null;
  }

  /** The game's word for a round, as it stands inside a sentence. */
  get word() {
    return this.heading.word.toLowerCase();
  }

  get scorer() {
    return this.scores?.scorer ?? null;
  }

  get isGone() {
    return this.trouble === "no-such-pad";
  }

  /**
   * A token from a link replaces the one that is kept only if it is right.
   * @param {string} token
   */
  async adopt(token) {
    await request(`/pads/${this.heading.id}`, token);
    this.token = token;
    if (this.news === "moved") this.news = "";
    this.keep();
  }

  /** Look for a token that script storage does not have. */
  async #recover() {
    const { id } = this.heading;
    const token = (await recoverPads({ only: id }))[id]?.token ?? unansweredToken();
    if (token) await this.adopt(token);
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
      if (!(stillWaits && this.trouble === "not-stored")) this.trouble = "";
      return answer;
    } catch (error) {
      this.trouble = isPassing(error) ? codeOf(error) : "";
      throw error;
    }
  }

  /**
   * A request that answers with the scores, if they have changed.
   * @param {string} route
   * @param {object} [body]
   */
  async #update(route, body) {
    const known = this.scores;
    /** @type {Scores | null} */
    const scores = await this.#ask(route, body);
    // Fewer changes mean a restore only if no other answer has overtaken this one.
    if (!scores || (this.scores && this.scores !== known && scores.seq < this.scores.seq)) return;
    if (hasGoneBack(this.#seen, scores)) {
      this.news = "restored";
      if (scores.scorer) this.drafts = withLostRounds(this.drafts, this.#seen, scores);
    }
    this.scores = scores;
    this.#seen = seenOf(scores);
    this.keep();
  }

  async refresh() {
    if (!this.token && !this.#hasLookedForToken) {
      this.#hasLookedForToken = await this.#recover().then(
        () => true,
        (error) => !isPassing(error),
      );
    }
    const { token, scores, heading } = this;
    try {
      await this.#update(scores ? `?stamp=${scores.stamp}` : "");
      await this.send();
      if (token && token !== this.#backedUp) {
        this.#backedUp = await backUpToken(heading.id, token).then(
          () => token,
          () => "",
        );
      }
    } catch (error) {
      if (codeOf(error) !== "not-the-scorer") this.trouble ||= sentenceOf(error);
      else if (this.token === token) {
        this.token = "";
        this.news = "moved";
        this.keep();
        await this.refresh();
      }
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
    // A latecomer may have been seated since it was typed, or moved on again.
    const typed = this.drafts[number]?.entry.sides;
    typed?.splice(0, typed.length, ...blank.sides.map((none, side) => typed[side] ?? none));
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
    this.askForReview(number);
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
  #check(number) {
    return this.#ask("/check", { round: number, ...this.draft(number).entry });
  }

  /** @param {number} number Of the round that is being typed, or 0. */
  askForReview(number) {
    const asked = ++this.#reviews;
    setTimeout(async () => {
      if (!number || asked !== this.#reviews) return;
      const review = await this.#check(number).catch(() => null);
      if (asked === this.#reviews) this.review = review;
      this.redraw();
    }, AFTER_TYPING);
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
    if (this.#sending || !this.scorer) return;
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
    const { id, entry, version, overruled } = this.draft(number);
    const isUnchanged = () => this.drafts[number]?.id === id;
    try {
      await this.#update("/write", { id, round: number, version, overruled, ...entry });
      if (isUnchanged()) this.discard(number);
    } catch (error) {
      const code = codeOf(error);
      if (isPassing(error)) throw error;
      /** @type {Draft} */
      const refused = { entry, version, overruled, problem: sentenceOf(error) };
      if (code === "questioned") refused.questions = (await this.#check(number)).questions;
      if (code === "stale") {
        await this.#update("");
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
    await this.#update("/undo", { id: newId(), round: number, version });
    if (earlier) return;
    this.drafts[number] = { entry, version: 0, overruled };
    this.keep();
  }

  /** @param {boolean} stopped */
  async stop(stopped) {
    await this.#update("/stop", { id: newId(), stopped });
  }

  /** Make the group's history follow this pad again. */
  async count() {
    await this.#update("/count", {});
  }

  async delete() {
    await this.#ask("/commands/delete", {});
    keep(`pad:${this.heading.id}`, null);
  }

  /** Every other phone's token stops working. */
  async takeScoring() {
    this.token = (await this.#ask("/new-link", {})).token;
    this.dismissNews();
    this.keep();
  }

  dismissNews() {
    this.news = "";
  }

  /** The numbers of the rounds that a restore took off the pad. */
  get lost() {
    return Object.keys(this.drafts)
      .map(Number)
      .filter((number) => this.drafts[number].lost);
  }

  async saveLost() {
    this.dismissNews();
    await Promise.all(this.lost.map((number) => this.save(number)));
  }

  /** Start a pad in the place of one that the server has lost, with all that this device has of it. */
  async startAgain() {
    const { rules, table } = /** @type {Scorer} */ (this.scorer);
    const { id, names, dealer } = this.heading;
    if (!this.isKept) throw new Error("This browser keeps no site data, so the scores must be typed again.");
    const started = await startPad({ rules, names, dealer, group: this.scores?.group?.id, table });
    if (!started.token) throw new Error("Another phone has started a pad for this table.");
    openPad(started, { drafts: forNewPad(this.drafts, this.#seen) });
    keep(`pad:${id}`, null);
  }
}
