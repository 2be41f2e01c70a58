// One person's place at one table: the latest table, and the requests that change it.

import { onDevice, site } from "../addresses.js";
import { codeOf, sentenceOf } from "../api.js";
import { tokensFor } from "../memory.js";
import { isSame } from "../moves.js";
import { personWith } from "../people.js";
import { isChosen, isOn, prefer, preferred } from "../preferences.js";
import { Refusal } from "../refusal.js";
import { keep, recall } from "../storage.js";
import { Outbox } from "./outbox.js";

/** @import { Move, Presence, Table, Verdict } from "../types.js" */
/** @import { MoveRequest, Subscription, Transport } from "./transport.js" */

const JUST_CAME = 20_000; // milliseconds

export class Session {
  /**
   * @param {string} id
   * @param {Transport} transport
   * @param {string | null} token Null for a visitor who has given no name.
   * @param {() => void} onChange
   * @param {(session: Session, code: string) => void} onDenied
   */
  constructor(id, transport, token, onChange, onDenied) {
    this.id = id;
    this.transport = transport;
    this.token = token;
    this.onChange = onChange;
    /** @type {Table | null} */
    this.table = null;
    /** @type {Presence | null} */
    this.presence = null;
    /** Seconds by which the server's clock is ahead of this device's. */
    this.ahead = 0;
    /** What the page last drew of the presence. */
    this.presenceKey = "";
    this.busy = false;
    this.linkDown = false;
    this.resting = false;
    /** The server answers, but cannot use its database. */
    this.stalled = false;
    /** When the player last came to the page, if a stand-in has not been sent away for that yet. */
    this.cameAt = document.hidden ? 0 : Date.now();
    /** Why the last tap did nothing. */
    this.refusal = "";
    /** The code of that refusal, where it has one. */
    this.refusalCode = "";
    /** @type {Move | undefined} */
    this.refusedMove = undefined;
    /** @type {{move: Move, reason: string} | null} A move that waits for a second tap. */
    this.question = null;
    /** @type {Move | undefined} The move that was in question when this tap began. */
    this.asked = undefined;
    this.outbox = new Outbox(`${id}:${token?.slice(0, 8)}`, (move) => this.subscription.send(move), onChange);
    let seqBeforeConnecting = 0;
    /** @type {Subscription} */
    this.subscription = transport.subscribe(token, {
      onConnecting: () => {
        seqBeforeConnecting = this.table?.seq ?? 0;
      },
      onTable: (table, isFirst) => {
        // Only a restore makes `seq` fall, or leaves this notice.
        const seen = this.table?.seq ?? table.seq;
        const told = table.notices.some(({ kind, seq }) => kind === "restored" && seq > seen);
        if (table.seq >= seqBeforeConnecting && !told) return this.receive(table, isFirst);
        this.outbox.discard();
        onDenied(this, "restored");
      },
      onPresence: (presence) => this.notePresence(presence),
      onMoveRefused: (seq, code, message) => this.outbox.onRefused(seq, code, message),
      onDown: (code) => {
        this.stalled = code === "not-stored";
        this.linkDown = true;
        this.presence = null;
        this.outbox.onDown(code);
        onChange();
      },
      onDenied: (code) => onDenied(this, code),
    });
  }

  /** Seconds since the latest move. */
  get waited() {
    return Date.now() / 1000 + this.ahead - (this.table?.moved_at ?? 0);
  }

  /** @param {unknown} why An error, or a sentence. */
  setRefusal(why) {
    this.refusal = sentenceOf(why);
    this.refusalCode = codeOf(why);
    this.refusedMove = why instanceof Refusal ? why.move : undefined;
  }

  /**
   * @param {Table} table A pushed one.
   * @param {boolean} isFirst Of this connection.
   */
  receive(table, isFirst) {
    const hadNone = !this.table;
    if (this.linkDown && this.refusalCode === "unreachable") this.setRefusal("");
    this.linkDown = this.stalled = false;
    this.accept(table);
    if (isFirst) this.outbox.resend();
    const unsent = hadNone && this.outbox.unsent;
    if (unsent && unsent.seq === table.you?.last_sent) this.outbox.discard();
    else if (unsent) this.send(unsent);
    // For a practice game by the same rules, if the server is off next time.
    if (hadNone && site && !onDevice)
      keep(`rules-at:${this.id}`, { rules: table.rules, players: table.seats.length });
    if (table.on_device && table.you) this.command("resume").catch(() => {});
    if (hadNone && table.you) this.syncPace(table.you.pace);
    if (hadNone) this.bringPicture(table);
    this.takeSeatBack();
  }

  /** @param {Presence} presence */
  notePresence(presence) {
    this.ahead = presence.now - Date.now() / 1000;
    const stuck = this.waited >= (this.table?.patience ?? 0);
    const key = [presence.connected, presence.nameless, stuck].join("/");
    const changed = !this.presence || this.stalled !== presence.stalled || key !== this.presenceKey;
    this.presence = presence;
    this.stalled = presence.stalled;
    this.presenceKey = key;
    if (changed) this.onChange();
  }

  /**
   * An answer and a push can overtake each other, so an older table is dropped.
   * @param {Table} table
   */
  accept(table) {
    const old = this.table;
    if (old && table.seq < old.seq) return;
    if (old && String(table.legal) !== String(old.legal)) this.question = null;
    if (old && [table.legal, table.to_act].join() !== [old.legal, old.to_act].join()) this.setRefusal("");
    this.table = table;
    this.outbox.onTable(table);
    this.onChange();
  }

  /** Lets go of the table until `wake`, so that the server takes this person to be away. */
  rest() {
    if (this.busy) return;
    this.resting = true;
    this.subscription.close();
  }

  /** The page is in sight again. */
  wake() {
    this.cameAt = Date.now();
    const { resting } = this;
    this.resting = false;
    if (resting) this.subscription.open();
    else this.subscription.wake();
    if (!this.linkDown && !resting) this.takeSeatBack();
  }

  /** Only for someone who has just opened or woken the page. One that reconnects by itself may be unattended. */
  takeSeatBack() {
    if (Date.now() - this.cameAt > JUST_CAME || !this.table || document.hidden) return;
    this.cameAt = 0;
    if (personWith(this.table, this.table.you?.person)?.stand_in) this.dismissStandIn();
  }

  dismissStandIn() {
    // If it fails, the page goes on offering it.
    return this.command("dismiss-stand-in", { person: this.table?.you?.person }).catch(() => {});
  }

  /**
   * The server needs the pace for its bots, and carries it to the player's next device.
   * @param {string} known
   */
  syncPace(known) {
    if (known === preferred("pace")) return;
    if (isChosen("pace")) this.command("pace", { pace: preferred("pace") }).catch(() => {});
    else prefer("pace", known);
  }

  /**
   * The picture that was chosen at another table, unless others share this device.
   * @param {Table} table
   */
  bringPicture(table) {
    const [picture, you] = [recall("picture")?.name, personWith(table, table.you?.person)];
    if (picture && you && !you.picture && tokensFor(this.id).length === 1)
      this.command("picture", { picture }).catch(() => {});
  }

  /** Each tap answers or drops what the prompt was saying. */
  beginTap() {
    const saying = this.refusal || this.question;
    this.asked = this.question?.move;
    this.question = null;
    this.setRefusal("");
    return Boolean(saying);
  }

  /**
   * @param {Move} move
   * @param {() => Promise<string>} [doubt]
   * @returns {Promise<boolean>} Whether it was made.
   */
  async play(move, doubt) {
    const seq = this.table?.seq ?? 0;
    const wary = isOn("secondTap") || (doubt && isOn("askFirst"));
    if (wary && !isSame(move, this.asked)) {
      if (!(await this.attempt(() => this.questionMove(move, doubt))) || this.question) return false;
    }
    this.asked = undefined;
    return this.send({ seq, move });
  }

  /**
   * Puts the move in question if it calls for that. An illegal one goes on, to be refused.
   * @param {Move} move
   * @param {() => Promise<string>} [doubt]
   */
  async questionMove(move, doubt) {
    const reason = doubt && isOn("askFirst") ? await doubt() : "";
    if (!reason && !isOn("secondTap")) return;
    const { legal, final, code } = await this.check(move);
    const unjudged = code === "unreachable" || code === "not-stored";
    if (unjudged || (legal && (reason || final))) this.question = { move, reason };
  }

  undo() {
    return this.send({ seq: this.table?.seq ?? 0, undo: true });
  }

  /** @param {MoveRequest} request */
  send(request) {
    return this.attempt(async () => {
      const answer = this.outbox.send(request);
      if (this.linkDown) this.outbox.onDown(this.stalled ? "not-stored" : "");
      await answer.catch((error) => {
        throw Object.assign(error, "move" in request && { move: request.move });
      });
    });
  }

  /**
   * @param {Move} move
   * @returns {Promise<Verdict>}
   */
  check(move) {
    return this.query("check", { move }).catch(({ code, message }) => ({ legal: false, code, message }));
  }

  /**
   * If the answer is a table, it is taken in.
   * @param {string} name
   * @param {object} [args]
   */
  async command(name, args) {
    const answer = await this.transport.command(this.token, name, args);
    if (answer?.seats) this.accept(answer);
    return answer;
  }

  /**
   * @param {string} name
   * @param {object} [args]
   */
  query(name, args) {
    return this.transport.query(this.token, name, args);
  }

  /**
   * One request at a time, so that an impatient tap cannot play twice.
   * @param {() => Promise<unknown>} work
   * @returns {Promise<boolean>} Whether it was done. If it failed, `refusal` says why.
   */
  async attempt(work) {
    if (this.busy) return false;
    this.busy = true;
    this.onChange();
    try {
      await work();
      return true;
    } catch (error) {
      this.setRefusal(error);
      return false;
    } finally {
      this.busy = false;
      this.onChange();
    }
  }
}
