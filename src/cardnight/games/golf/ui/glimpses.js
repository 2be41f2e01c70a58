// Play from memory: a view keeps showing what its seat has seen, but the table shows each card only for a moment.

import { slowness } from "../../../ui/js/preferences.js";
import { keep, recall, thisTab } from "../../../ui/js/storage.js";

/** @import { Table } from "../../../ui/js/types.js" */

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
  const lookKey = (table) => `looked:${table.id}:${table.game}:${table.view.round}:${table.seat}`;

  return {
    /** @param {Table} table */
    watch(table) {
      for (const event of table.events) {
        if (seenUpTo === null || event.seq <= seenUpTo) continue;
        for (const { target } of event.transfers.filter((each) => each.target.startsWith("grid"))) {
          until.set(target, Date.now() + MOMENT * slowness());
          setTimeout(redraw, MOMENT * slowness() + 20);
        }
      }
      seenUpTo = table.seq;
    },

    /**
     * It lasts until the player covers the cards or makes a first move.
     * @param {Table} table
     */
    firstLook(table) {
      const { seat, facts } = table;
      if (!(table.rules.from_memory || table.rules.peeks) || seat === null || !table.to_act.length)
        return false;
      const { has_moved, flips_owed, peeks_owed } = facts.grids[seat];
      return !(has_moved || flips_owed || peeks_owed) && !recall(lookKey(table), thisTab);
    },

    /** @param {Table} table */
    endFirstLook(table) {
      keep(lookKey(table), {}, thisTab);
      redraw();
    },

    /** @param {string} place */
    shows(place) {
      return Date.now() < (until.get(place) ?? 0);
    },
  };
}
