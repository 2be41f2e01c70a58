// The results of this browser's games, on the server and on the device, and the figures that they come to.

import { keep, keysFrom, recall } from "../storage.js";
import { capitalised, listed } from "../words.js";

/** @import { GameResult, Table } from "../types.js" */

/**
 * @typedef {object} Result
 * @property {string} table Its id.
 * @property {number} game
 * @property {string} name Of the rules.
 * @property {string} level Whom it was played against.
 * @property {number} at In seconds.
 * @property {number} score
 * @property {number[]} others The other sides' scores.
 * @property {boolean} won
 * @property {boolean} lowWins
 * @property {boolean} counts It was played to its end, and was no practice.
 */

const KEY = "results:";

/** @param {(string | null)[]} others For each other seat, its bot's level. */
function levelOf(others) {
  if (!others.length) return "Alone";
  const bots = [...new Set(others.flatMap((bot) => bot ?? []))].sort();
  return others.includes(null) ? "With people" : `${listed(bots.map(capitalised))} bots`;
}

/**
 * A table lists only its latest games, so each is kept here once it has been seen.
 * @param {Table} table
 */
export function noteResults(table) {
  const { id, seat, seats, totals, winners, counts } = table;
  if (seat === null || table.lesson) return;
  const [names, bots] = [seats.map(({ name }) => name ?? ""), seats.map(({ bot }) => bot)];
  /** @type {GameResult[]} */
  const games = [
    ...table.earlier,
    ...(table.over ? [{ game: table.game, names, totals, winners, counts }] : []),
  ];
  const known = recall(KEY + id)?.games ?? {};
  for (const each of games) {
    // Seats may have changed since.
    const own = each.names[seat] === names[seat] ? seat : each.names.indexOf(names[seat]);
    const side = own % each.totals.length;
    // The latest can still be adjusted or undone.
    if (own < 0 || !each.winners.length || (each.game in known && each.game < table.game - 1)) continue;
    known[each.game] = {
      table: id,
      game: each.game,
      name: table.rules.name,
      level: levelOf((each.bots ?? bots).filter((_, other) => other !== own)),
      at: each.at ?? table.moved_at,
      score: each.totals[side],
      others: each.totals.filter((_, other) => other !== side),
      won: each.winners.includes(side),
      lowWins: table.low_wins,
      counts: each.counts ?? true,
    };
  }
  if (!table.over) delete known[table.game];
  keep(KEY + id, Object.keys(known).length ? { games: known } : null);
}

/** @returns {Result[]} The oldest first. */
export function allResults() {
  const all = keysFrom(KEY).flatMap((key) => Object.values(recall(key)?.games ?? {}));
  return all.sort((a, b) => a.at - b.at || a.game - b.game);
}

/**
 * For each game and level, the one played most recently first.
 * @param {Result[]} results The oldest first.
 */
export function figuresOf(results) {
  const counting = results.filter(({ counts }) => counts);
  const keyOf = (/** @type {Result} */ { name, level }) => JSON.stringify([name, level]);
  return [...new Set(counting.map(keyOf).reverse())].map((key) => {
    const games = counting.filter((each) => keyOf(each) === key);
    const scores = games.map(({ score }) => score);
    const { name, level, lowWins, others } = games[0];
    return {
      name,
      level,
      games,
      alone: !others.length,
      wins: games.filter(({ won }) => won).length,
      average: Math.round(scores.reduce((sum, score) => sum + score) / scores.length),
      best: (lowWins ? Math.min : Math.max)(...scores),
      streak: games.length - 1 - games.map(({ won }) => won).lastIndexOf(false),
    };
  });
}
