// The table page. It holds no rules: the server says what is legal, and why not.

import { canastaLayout } from "../canasta/layout.js";
import { part, patch } from "../dom.js";
import { golfLayout } from "../golf/layout.js";
import { fitCards, followTurn } from "./fit.js";
import { prepareGlide } from "./glide.js";
import { say } from "./parts.js";
import { rail, roundScreen, sheetScreen, waitingScreen } from "./screens.js";
import { Session } from "./session.js";
import { listenForTaps } from "./taps.js";

/** @import { Controls, Layout, Table } from "../types.js" */

// The last move of a round, and the cards turned up after it, stay in sight this long before the sheet.
const LINGER = 2000; // milliseconds
// After a long absence, only the latest moves glide.
const MOST_EVENTS = 3;

const page = part("#page");
const session = new Session(page.dataset.table ?? "", draw);

/** @type {Controls} */
const controls = {
  play: (move) => session.play(move),
  check: (move) => session.check(move),
  explain(sentence) {
    session.refusal = sentence;
    draw();
  },
  redraw: draw,
};

/** @type {Record<string, Layout>} */
const layouts = { golf: golfLayout(controls), canasta: canastaLayout(controls) };

let scoresOpen = false;
let lingerUntil = 0;
/** @type {Table | null} The table as it was last drawn. */
let drawn = null;

/** @param {Table} table */
function isPaused(table) {
  return table.between_rounds || table.over;
}

/**
 * Between rounds the next one is dealt already, but the finished one stays on the felt.
 * @param {Table} table
 * @returns {Table}
 */
function onTheFelt(table) {
  if (!isPaused(table) || !table.last_round) return table;
  return { ...table, view: table.last_round.view, facts: table.last_round.facts, legal: [], to_act: [] };
}

/** @param {boolean} open */
function showScores(open) {
  scoresOpen = open;
  draw();
}

function draw() {
  const table = session.table;
  if (table && drawn?.view && isPaused(table) && !isPaused(drawn)) {
    lingerUntil = Date.now() + LINGER;
    scoresOpen = false;
    setTimeout(draw, LINGER + 20);
  }
  if (!table) {
    patch(page, rail(session, null, null));
  } else if (table.status === "waiting") {
    patch(page, [rail(session, table, null), waitingScreen(session, table)]);
  } else if (isPaused(table) ? Date.now() >= lingerUntil : scoresOpen) {
    const screen = sheetScreen(session, table, layouts[table.rules.family], () => showScores(false));
    patch(page, [rail(session, onTheFelt(table), null), screen]);
  } else {
    drawRound(table);
  }
  drawn = table;
  page.dataset.seq = String(table?.seq ?? "");
  page.setAttribute("aria-busy", String(session.busy || !table));
}

/** @param {Table} table */
function drawRound(table) {
  const shown = onTheFelt(table);
  const layout = layouts[table.rules.family];
  const scene = layout.scene(shown);
  if (isPaused(table) && table.last_round) {
    Object.assign(scene, { prompt: say(layout.ending(table, table.last_round)), actions: [] });
  }
  const glide = prepareGlide(page);
  patch(page, [rail(session, shown, () => showScores(true)), roundScreen(session, scene)]);
  fitCards(page, scene.cardWidths);
  if (shown.view.turn !== drawn?.view?.turn) followTurn(page);

  const events = table.events.filter((event) => event.round === shown.view.round);
  const fresh = events.filter((event) => drawn && event.seq > drawn.seq).slice(-MOST_EVENTS);
  const arriving = !drawn?.view || (drawn.between_rounds && !table.between_rounds);
  glide(
    fresh.flatMap((event) => event.transfers),
    arriving && events.length < table.seats.length,
  );
}

listenForTaps(page, () => {
  session.refusal = "";
});
addEventListener("resize", draw);
draw();
session.connect();
