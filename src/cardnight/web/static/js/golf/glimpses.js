// Play from memory: a view keeps showing what its seat has seen, but the table shows each card only for a moment.

/** @import { Table } from "../types.js" */

const MOMENT = 2500; // milliseconds

/** @param {() => void} redraw */
export function glimpses(redraw) {
  /** @type {Map<string, number>} When each place is covered again. */
  const until = new Map();
  /** @type {number | null} */
  let seenUpTo = null;

  /**
   * The first look is remembered through a reload, so that it is had only once.
   * @param {Table} table
   */
  const lookKey = (table) => `cardnight:looked:${table.id}:${table.view.round}`;

  return {
    /** @param {Table} table */
    watch(table) {
      for (const event of table.events) {
        if (seenUpTo === null || event.seq <= seenUpTo) continue;
        for (const { target } of event.transfers.filter((each) => each.target.startsWith("grid"))) {
          until.set(target, Date.now() + MOMENT);
          setTimeout(redraw, MOMENT + 20);
        }
      }
      seenUpTo = table.seq;
    },

    /**
     * It lasts until the player covers the cards or makes a first move.
     * @param {Table} table
     */
    firstLook(table) {
      const { seat, seats, view } = table;
      if (!table.rules.from_memory || seat === null || !table.to_act.length) return false;
      const turnsBefore = (seat - view.starter + seats.length) % seats.length;
      const hasMoved = view.turns > turnsBefore || (view.turn === seat && view.phase !== "draw");
      return !hasMoved && !sessionStorage.getItem(lookKey(table));
    },

    /** @param {Table} table */
    endFirstLook(table) {
      sessionStorage.setItem(lookKey(table), "yes");
      redraw();
    },

    /** @param {string} place */
    shows(place) {
      return Date.now() < (until.get(place) ?? 0);
    },
  };
}
