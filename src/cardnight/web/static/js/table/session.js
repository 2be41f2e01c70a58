// One browser's seat at one table: the latest table, and the requests that change it.

import { Refusal, request, sentenceOf } from "../api.js";
import { dealNewGame } from "../dealing.js";
import { tokenFor } from "../memory.js";
import { nameOf } from "../words.js";
import { link } from "./link.js";

/** @import { Table, Verdict } from "../types.js" */

const NOTICE_FOR = 6000; // milliseconds

export class Session {
  /**
   * @param {string} id
   * @param {() => void} onChange
   */
  constructor(id, onChange) {
    this.id = id;
    this.onChange = onChange;
    this.token = tokenFor(id);
    /** @type {Table | null} */
    this.table = null;
    this.busy = false;
    this.linkDown = false;
    /** Why the last tap did nothing. */
    this.refusal = "";
    /** News that is not a move. */
    this.notice = "";
  }

  connect() {
    link(this.id, this.token, {
      onTable: (table) => {
        if (this.linkDown) this.refusal = "";
        this.linkDown = false;
        this.accept(table);
      },
      onDown: () => {
        this.linkDown = true;
        this.onChange();
      },
      onRefused: (code) => {
        if (code === "no-such-table") return location.reload();
        this.token = null;
        this.notice = "Your seat has a new link now, so this page is only watching.";
        this.connect();
      },
    });
  }

  /**
   * An answer and a push can overtake each other, so an older table is dropped.
   * @param {Table} table
   */
  accept(table) {
    const old = this.table;
    if (old && table.seq < old.seq) return;
    if (old && [table.legal, table.to_act].join() !== [old.legal, old.to_act].join()) this.refusal = "";
    const news = old && table.notices.find(({ seq, seat }) => seq > old.seq && seat !== table.seat);
    if (news) {
      const name = nameOf(table, news.seat);
      this.announce(
        news.kind === "undo" ? `${name} took a move back.` : `${name} has been given a new link.`,
      );
    }
    this.table = table;
    this.onChange();
  }

  /** @param {string} notice */
  announce(notice) {
    this.notice = notice;
    setTimeout(() => {
      if (this.notice === notice) this.notice = "";
      this.onChange();
    }, NOTICE_FOR);
  }

  /** @param {string} move */
  play(move) {
    return this.change("moves", { seq: this.table?.seq, move });
  }

  undo() {
    return this.change("undo", { seq: this.table?.seq });
  }

  /**
   * @param {string} move
   * @returns {Promise<Verdict>}
   */
  check(move) {
    return request(`/${this.id}/check`, this.token, { move }).catch(({ code, message }) => ({
      legal: false,
      code,
      message,
    }));
  }

  /** The same rules and seats, at a new table. A bot takes the place of any other person. */
  playAgain() {
    return this.attempt(async () => {
      if (!this.table || this.table.seat === null) return;
      const { seat, seats, rules } = this.table;
      const { family: _family, name: _name, based_on, ...house } = rules;
      const bots = seats.map((each) => (each.seat === seat ? null : (each.bot ?? "steady")));
      location.assign(await dealNewGame({ rules: based_on, house }, seats[seat].name ?? "", bots));
    });
  }

  /**
   * @param {string} route
   * @param {object} body
   */
  change(route, body) {
    return this.attempt(async () => {
      try {
        this.accept(await request(`/${this.id}/${route}`, this.token, body));
      } catch (error) {
        const stale = error instanceof Refusal && error.code === "stale";
        if (stale) this.accept(await request(`/${this.id}`, this.token));
        throw error;
      }
    });
  }

  /**
   * One request at a time, so that an impatient tap cannot play twice.
   * @param {() => Promise<void>} work
   */
  async attempt(work) {
    if (this.busy) return;
    this.busy = true;
    this.onChange();
    try {
      await work();
    } catch (error) {
      this.refusal = sentenceOf(error);
    } finally {
      this.busy = false;
      this.onChange();
    }
  }
}
