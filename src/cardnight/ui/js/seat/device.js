// The people who are at a table through this device: usually one, several for pass-and-play.

import { onDevice } from "../addresses.js";
import { rememberSeats, tokensFor } from "../memory.js";
import { isHosting } from "../people.js";
import { CANNOT_SAVE } from "../refusal.js";
import { keep, recall, thisTab } from "../storage.js";
import { backUpSeats, findSeats, linkTo, offerHomeScreen } from "./arrival.js";
import { Session } from "./session.js";
import { pageAddress, showTickets } from "./tickets.js";

/** @import { Table } from "../types.js" */
/** @import { Transport } from "./transport.js" */

const LOST =
  "This device no longer has a place at the table: its link was replaced, or the seat was given up.";
const OUTDATED = "That personal link no longer works.";
const RESTORED = "restored";

/**
 * What is left of someone who went on from another device. It is a watcher only while it is open.
 * @type {(watcher: import("../types.js").Person, session: Session) => boolean}
 */
function isOldDevice({ name, person, replaced_by, host }, { table, presence }) {
  const isOpen = person === table?.you?.person || presence?.connected.includes(person ?? -1);
  return !isOpen && !host && replaced_by?.toLowerCase() === name?.toLowerCase();
}

export class Device {
  /**
   * @param {string} id
   * @param {Transport} transport
   * @param {() => void} onChange
   */
  constructor(id, transport, onChange) {
    this.id = id;
    this.transport = transport;
    this.onChange = onChange;
    /** @type {Session[]} */
    this.sessions = [];
    /** @type {Session | null} Whose cards are shown. */
    this.active = null;
    /** @type {{token: string, name: string}[]} Seats that a link brought, until the player says what to do. */
    this.offered = [];
    /** Why a visitor who expected a seat has none. */
    this.unseated = "";
    /** @type {"" | "table-closed" | "no-such-table"} */
    this.shutOut = "";
    this.unreachable = false;
    /** @type {import("./tickets.js").Tickets | null} Seats in the address, until the visitor says whose. */
    this.tickets = null;
    /** Every token that this tab has held or passed over. Any other that is stored is another tab's. */
    this.knownTokens = new Set(tokensFor(id));
    this.wasRestored = Boolean(recall(RESTORED, thisTab));
    keep(RESTORED, null, thisTab);
  }

  async arrive() {
    const { held, offered, outdated, tickets } = await findSeats(this.id, this.transport, () => {
      this.unreachable = true;
      this.onChange();
    });
    this.unreachable = false;
    this.offered = offered;
    this.unseated = outdated ? OUTDATED : "";
    this.tickets = tickets;
    history.replaceState(null, "", pageAddress());
    this.hold(held);
  }

  get tokens() {
    return this.sessions.flatMap(({ token }) => token ?? []);
  }

  get seated() {
    return this.sessions.filter(({ table }) => table && table.seat !== null);
  }

  /** Why play cannot go on just now, if it cannot. */
  get trouble() {
    if (this.sessions.some((session) => session.stalled)) return `${CANNOT_SAVE} Trying again…`;
    const isDown = this.unreachable || this.sessions.some((session) => session.linkDown);
    return isDown && "The connection is lost. Trying again…";
  }

  /** The latest table of any session's. They are told of a change one after another. */
  get newest() {
    const tables = this.sessions.flatMap(({ table }) => table ?? []);
    return tables.sort((a, b) => b.seq - a.seq)[0] ?? null;
  }

  /** The session for the host's controls, which work whoever holds the device. */
  get manager() {
    return this.sessions.find(({ table }) => table && isHosting(table)) ?? this.active;
  }

  /** @param {number | null} person */
  sessionOf(person) {
    return this.sessions.find(({ table }) => table?.you?.person === person);
  }

  /**
   * A session's table, with what only the page knows.
   * @param {Session | null} session
   * @returns {Table | null}
   */
  tableOf(session) {
    if (!session?.table) return null;
    const { you, status, last_round: finished } = session.table;
    const reading = you?.scores_unread && status === "playing" && finished && !session.table.between_rounds;
    return {
      ...session.table,
      ...(reading && { between_rounds: true, reading_scores: true }),
      watchers: session.table.watchers.filter((each) => !isOldDevice(each, session)),
      // Between rounds the finished one is drawn, and the next may have another shape.
      ...((reading || session.table.between_rounds) && {
        rules: { ...session.table.rules, ...finished?.dealt_by },
      }),
      connected: session.presence?.connected,
      shared: this.seated.length > 1,
      in_question: session.question?.move,
    };
  }

  /** Seats that another tab has taken since this one looked. */
  get fromOtherTabs() {
    return tokensFor(this.id).filter((token) => !this.knownTokens.has(token));
  }

  /** @param {string[]} more */
  add(more) {
    this.unseated = "";
    this.hold([...this.tokens, ...more]);
  }

  /** @param {Session} session */
  letGo(session) {
    this.hold(this.tokens.filter((token) => token !== session.token));
  }

  /**
   * Replaces a seat's token.
   * @param {Session} host
   * @param {number} seat
   * @returns {Promise<string>} The seat's new token.
   */
  async renew(host, seat) {
    const own = this.seated.find(({ table }) => table?.seat === seat);
    // Or its socket would be refused, and the seat given up, before the new token is here.
    own?.subscription.close();
    try {
      const { token } = await host.command("replace-token", { seat });
      if (own)
        this.hold(
          this.tokens.map((each) => (each === own.token ? token : each)),
          own.table,
        );
      return token;
    } catch (error) {
      own?.subscription.open();
      throw error;
    }
  }

  /**
   * Makes these the device's seats, along with any that another tab has taken, and remembers them.
   * @param {string[]} own
   * @param {Table | null} [meanwhile] What a new session shows until it hears from the server.
   */
  hold(own, meanwhile = null) {
    const tokens = [...own, ...this.fromOtherTabs];
    for (const token of tokens) this.knownTokens.add(token);
    const hadSeats = this.tokens.length > 0;
    const old = this.sessions;
    this.sessions = (tokens.length ? [...new Set(tokens)] : [null]).map(
      (token) => old.find((session) => session.token === token) ?? this.connect(token, meanwhile),
    );
    for (const session of old) if (!this.sessions.includes(session)) session.subscription.close();
    if (!this.active || !this.sessions.includes(this.active)) [this.active] = this.sessions;
    this.shutOut = "";
    rememberSeats(this.id, this.tokens);
    if (hadSeats || tokens.length) backUpSeats(this.transport, this.tokens);
    // Neither a home screen's icon nor another browser could reach a table in this one's storage.
    if (!onDevice) {
      offerHomeScreen(linkTo(location.origin, this.id, this.tokens));
      showTickets(this.transport, this.tokens);
    }
    this.onChange();
  }

  /**
   * @param {string | null} token
   * @param {Table | null} table
   */
  connect(token, table) {
    const onChange = () => {
      if (session.table && this.shutOut === "table-closed") this.shutOut = "";
      this.onChange();
    };
    const session = new Session(this.id, this.transport, token, onChange, (_, code) =>
      this.onDenied(session, code),
    );
    session.table = table;
    return session;
  }

  /**
   * @param {Session} session
   * @param {string} code
   */
  onDenied(session, code) {
    if (code === "restored") {
      // All that the page remembers, from its log to its chosen cards, is of a game that is gone.
      keep(RESTORED, {}, thisTab);
      location.reload();
    } else if (code === "gone") {
      // From this device. The page that says so leads on to the server, if there is one.
      location.reload();
    } else if (code === "wrong-token") {
      this.letGo(session);
      this.unseated = this.tokens.length ? "" : LOST;
    } else if (code === "table-closed") {
      // The subscription keeps trying, so that the page opens when the table does.
      Object.assign(session, { table: null, linkDown: false });
      this.shutOut = code;
    } else {
      // The seats stay remembered: the server may only have been started on the wrong folder.
      for (const each of this.sessions) each.subscription.close();
      this.shutOut = "no-such-table";
    }
    this.onChange();
  }

  wake() {
    if (this.shutOut) return;
    for (const session of this.sessions) session.wake();
  }

  networkChanged() {
    if (this.shutOut) return;
    for (const { subscription, resting } of this.sessions) if (!resting) subscription.reconnect();
  }
}
