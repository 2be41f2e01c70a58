// Tells the player what is new: by a banner, a screen reader's voice, the tab's title and a chime.

import { h, part } from "../dom.js";
import { isOn, slowness } from "../preferences.js";
import { moveInWords, noticeInWords } from "./log-text.js";
import { chime } from "./sounds.js";

/** @import { Device } from "../seat/device.js" */
/** @import { Layout, Table } from "../types.js" */

const BANNER_FOR = 5000; // milliseconds
const MOST_SPOKEN = 8;
// The lobby shows these as they happen.
const SEATING = ["seat", "place", "resize", "rename", "leave", "remove", "watch"];

export class Announcer {
  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
    this.title = document.title;
    this.banner = "";
    this.timer = 0;
    this.announcedUpTo = -1;
    /** @type {number[]} The seats on this device that the table was waiting for. */
    this.due = [];
  }

  /**
   * @param {Device} device
   * @param {Table} table
   * @param {Layout} layout
   */
  follow(device, table, layout) {
    const first = this.announcedUpTo < 0;
    if (first && device.wasRestored)
      this.show(noticeInWords(table, { seq: 0, kind: "restored", seat: null }));
    if (!first && table.you) this.tell(device, table, layout);
    this.announcedUpTo = Math.max(this.announcedUpTo, table.seq);

    const here = device.seated.map((session) => session.table?.seat);
    const due = table.to_act.filter((seat) => here.includes(seat) && !table.seats[seat].stand_in);
    if (!first && isOn("sound") && due.some((seat) => !this.due.includes(seat))) chime();
    this.due = due;
    const title = due.length ? `Your turn · ${this.title}` : this.title;
    if (document.title !== title) document.title = title;
  }

  /**
   * @param {Device} device
   * @param {Table} table
   * @param {Layout} layout
   */
  tell(device, table, layout) {
    /** @type {<T extends {seq: number}>(all: T[]) => T[]} */
    const fresh = (all) => all.filter(({ seq }) => seq > this.announcedUpTo);
    const news = [
      ...fresh(table.events).map((event) => ({
        ...event,
        text: moveInWords(table, layout, event),
        shown: false,
      })),
      ...fresh(table.notices).map((notice) => ({
        ...notice,
        text: noticeInWords(table, notice),
        shown: table.status !== "waiting" || !SEATING.includes(notice.kind),
        own:
          [
            "undo",
            "settings",
            "end",
            "again",
            "back",
            "adjust",
            "unadjust",
            "propose",
            "agree",
            "withdraw",
            "rules",
            "new-browser",
          ].includes(notice.kind) && device.sessionOf(notice.person ?? -1),
      })),
      ...fresh(table.last_said ? [table.last_said] : []).map(({ seq, person, name, text }) => ({
        seq,
        text: `${name}: ${text}`,
        shown: true,
        own: device.sessionOf(person),
      })),
    ].sort((a, b) => a.seq - b.seq);
    const voice = part("#voice");
    voice.append(...news.slice(-MOST_SPOKEN).map(({ text }) => h("p", {}, text)));
    while (voice.childElementCount > MOST_SPOKEN) voice.firstElementChild?.remove();
    const latest = news.filter((each) => each.shown && each.text && !("own" in each && each.own)).pop();
    if (latest) this.show(latest.text);
  }

  /** @param {string} banner */
  show(banner) {
    this.banner = banner;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.banner = "";
      this.redraw();
    }, BANNER_FOR * slowness());
  }
}
