// The table page. It holds no rules: the server says what is legal, and why not.

import { AlertSubscription } from "../alerts/subscription.js";
import { part, patch } from "../dom.js";
import { noteResults } from "../home/results.js";
import { listenForDrags } from "../input/drag.js";
import { listenForKeys } from "../input/keys.js";
import { listenForTaps } from "../input/taps.js";
import { makeLayout } from "../layouts.js";
import { Panels } from "../panels/panels.js";
import { followProposals } from "../panels/proposal.js";
import { applyColours, isOn, slowness } from "../preferences.js";
import { Refusal } from "../refusal.js";
import { Device } from "../seat/device.js";
import { transportFor } from "../seat/transport.js";
import { prepareAnimation } from "./animation.js";
import { Announcer } from "./announcer.js";
import { fitCards, followTurn, makeRoom } from "./card-size.js";
import { foldHint, hintedMove } from "./hint.js";
import { highlightCards } from "./lesson.js";
import { joinScreen, lobbyScreen } from "./lobby.js";
import { celebrate, mark } from "./moments.js";
import { OpenRules } from "./open-rules.js";
import { button, say } from "./parts.js";
import { PassAndPlay } from "./pass-and-play.js";
import {
  handoverScreen,
  loadingScreen,
  offeredScreen,
  roundScreen,
  sheetScreen,
  shutOutScreen,
  ticketScreen,
} from "./screens.js";
import { SlowGame } from "./slow-game.js";
import { allowSound, cardSounds } from "./sounds.js";
import { timeLeft, topBar } from "./top-bar.js";

/** @import { Session } from "../seat/session.js" */
/** @import { Child, Controls, Layout, Scene, Table } from "../types.js" */

/**
 * What the parts of the page share.
 * @typedef {object} Page
 * @property {Device} device
 * @property {PassAndPlay} passAndPlay
 * @property {Announcer} announcer
 * @property {Panels} panels
 * @property {OpenRules} openRules
 * @property {AlertSubscription} alerts
 * @property {Layout} layout
 * @property {string} site The address for other devices, if the server has one.
 * @property {Record<string, string>} explained The paragraph of the rules for each code of refusal.
 * @property {Controls["play"]} play
 * @property {() => void} redraw
 */

// The last move of a round, and the cards turned up after it, stay in sight this long before the sheet.
const LINGER = 2000; // milliseconds
// After a long absence, only the latest moves are animated.
const MOST_EVENTS = 3;

const root = part("#page");
const { table: id = "", site = "", explained = "{}" } = root.dataset;
const device = new Device(id, transportFor(id), draw);

/** @type {Controls} */
const controls = {
  async play(move, doubt) {
    const [first, ...others] =
      move.verb === "ready" ? device.seated.filter(({ table }) => table?.offers.length) : [device.active];
    // Those who share a device read the score sheet together, and are ready together.
    if (first && move.verb === "ready") device.active = first;
    const made = (await first?.play(move, doubt)) ?? false;
    if (made) for (const other of others) other?.send({ seq: other.table?.seq ?? 0, move });
    return made;
  },
  async preview(choice) {
    // At once, so that a discard need not wait for an answer that cannot come.
    if (device.active?.linkDown) throw new Refusal("unreachable", device.trouble || "");
    previewing += 1;
    showBusy();
    return device.active?.query("preview", choice).finally(() => {
      previewing -= 1;
      showBusy();
    });
  },
  query: async (name) => device.active?.query(name),
  command: async (name, args) => device.active?.command(name, args),
  explain(why) {
    device.active?.setRefusal(why);
    draw();
  },
  redraw: draw,
};

/** @type {Map<string, Layout>} A layout remembers chosen cards, so each seat of each game has its own. */
const layouts = new Map();

/** @type {Page} */
const page = {
  device,
  site,
  explained: JSON.parse(explained),
  passAndPlay: new PassAndPlay(device, draw),
  announcer: new Announcer(draw),
  panels: new Panels(draw),
  openRules: new OpenRules(() => page),
  alerts: new AlertSubscription(`/tables/${id}`, () => device.tokens, draw),
  play: controls.play,
  redraw: draw,
  get layout() {
    const key = [device.active?.table?.game, device.active?.table?.seat].join();
    const layout = layouts.get(key) ?? makeLayout(controls);
    layouts.set(key, layout);
    return layout;
  },
};

const slowGame = new SlowGame(page);

/** @type {Promise<WakeLockSentinel | void> | undefined} */
let wakeLock;
let lingerUntil = 0;
let justEnded = false; // the game did, while this page looked on
let previewing = 0; // questions that the server has not answered yet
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
  if (!isPaused(table) || !table.last_round || table.ended_early) return table;
  return { ...table, view: table.last_round.view, facts: table.last_round.facts, offers: [], to_act: [] };
}

/**
 * Every screen but a round in play.
 * @param {Session | null} session
 * @param {Table | null} table
 * @returns {Child}
 */
function otherScreen(session, table) {
  if (device.tickets) return ticketScreen(page, device.tickets);
  if (device.shutOut) return shutOutScreen(page);
  if (!session || !table) return loadingScreen();
  if (!table.you) return joinScreen(page, session, table);
  if (device.offered.length) return offeredScreen(page, table);
  if (table.status === "waiting") {
    const manager = device.manager ?? session;
    return lobbyScreen(page, manager, device.tableOf(manager) ?? table);
  }
  if (isPaused(table) ? Date.now() >= lingerUntil : page.panels.stack[0]?.name === "scores")
    return sheetScreen(page, table);
  return page.passAndPlay.cardsHidden && handoverScreen(page, { ...table, shared: true });
}

function draw() {
  if (device.newest) page.passAndPlay.follow(page.layout.hasPrivateCards(device.newest));
  const table = device.tableOf(device.active);
  if (table && drawn?.view && isPaused(table) && !isPaused(drawn)) {
    lingerUntil = table.ended_early ? 0 : Date.now() + LINGER * slowness();
    justEnded = table.counts || Boolean(table.lesson);
    noteResults(table);
    setTimeout(draw, LINGER * slowness() + 20);
    if (page.panels.name === "scores") page.panels.forget();
  }
  if (table) page.announcer.follow(device, table, page.layout);
  const restoreFocus = keepFocus();
  const aside = table && page.layout.aside?.(table);
  const screen = otherScreen(device.active, table);
  page.openRules.draw();
  if (aside) drawAside(table, aside);
  else if (screen || !table) patch(root, [topBar(page, table && onTheFelt(table), false), screen]);
  else drawRound(table);
  if (justEnded && root.querySelector(".winner")) {
    justEnded = false;
    const isOurs = (/** @type {number} */ side) =>
      device.seated.some((each) => table?.seats[each.table?.seat ?? 0].side === side);
    if (table?.winners.some(isOurs)) celebrate();
  }
  page.panels.draw(page);
  restoreFocus();
  const paceChanged = Boolean(drawn?.settings.slow) !== Boolean(table?.settings.slow);
  drawn = table;
  if (paceChanged) stayAwake();
  if (table?.you) slowGame.follow(table);
  if (table?.you) followProposals(page, table);
  root.dataset.seq = String(table?.seq ?? "");
  showBusy();
}

function showBusy() {
  const asking = previewing > 0 || [page.panels, ...device.sessions].some(({ busy }) => busy);
  root.dataset.busy = String(asking || page.panels.leaving || !(drawn || device.shutOut));
}

/**
 * @param {Table} table
 * @param {Scene} scene
 */
function drawAside(table, scene) {
  const animate = prepareAnimation(root);
  patch(root, [topBar(page, onTheFelt(table), false), roundScreen(page, scene)]);
  fitCards(root, scene.cardWidths);
  animate(scene.transfers ?? [], false);
}

/** @type {(table: Table, shown: Table, hinted: Table["hinted"]) => void} */
function layOut(table, shown, hinted) {
  const { layout, passAndPlay } = page;
  const scene = layout.scene({ ...shown, hinted });
  if (isPaused(table) && table.last_round) {
    Object.assign(scene, { prompt: say(layout.ending(table, table.last_round)), actions: [] });
  } else if (table.shared && !table.offers.length && layout.hasPrivateCards(table)) {
    scene.actions = button("Hide my cards", () => passAndPlay.hide());
  }
  patch(root, [topBar(page, shown, true), roundScreen(page, scene)]);
  highlightCards(root, shown, hinted?.move);
  fitCards(root, scene.cardWidths);
}

/** @param {Table} table */
function drawRound(table) {
  const { layout } = page;
  const shown = onTheFelt(table);
  const animate = prepareAnimation(root);
  makeRoom(root, [table.game, shown.view.round], () => layOut(table, shown, hintedMove(page, table)));
  if (shown.view.turn !== drawn?.view?.turn) followTurn(root);

  const events = table.events.filter((event) => event.round === shown.view.round);
  const fresh = events.filter((event) => drawn && event.seq > drawn.seq).slice(-MOST_EVENTS);
  const arriving =
    !drawn?.view || drawn.game !== table.game || (drawn.between_rounds && !table.between_rounds);
  const transfers = fresh.flatMap((event) => event.transfers);
  const dealing = arriving && events.length < table.seats.length;
  animate(transfers, dealing);
  if (isOn("cardSounds")) cardSounds(dealing ? Infinity : transfers.flatMap(({ cards }) => cards).length);
  if (drawn && fresh.length && !arriving) mark(layout.moments?.(onTheFelt(drawn), shown) ?? []);
}

/**
 * @param {() => unknown} action
 * @param {Element} [element] That was tapped.
 */
function perform(action, element) {
  allowSound();
  const folded = !element?.closest(".rail, dialog, .hint, .advice") && foldHint(device.active);
  const wasSaying = device.sessions.map((session) => session.beginTap()).includes(true);
  action();
  if (wasSaying || folded) draw();
}

function tableState() {
  if (device.trouble || device.sessions.some(({ outbox }) => outbox.delay)) return "stuck";
  return previewing > 0 || device.sessions.some(({ busy }) => busy) ? "busy" : "ready";
}

/** An error about what was typed goes once the typing changes. */
function onTyping() {
  const saying = page.panels.error || device.active?.refusal;
  page.panels.error = "";
  device.active?.setRefusal("");
  if (saying) draw();
}

/** Where the browser has a wake lock, the screen stays on through the others' turns, unless those take days. */
function stayAwake() {
  wakeLock?.then((held) => held?.release());
  if (!document.hidden && !drawn?.settings.slow)
    wakeLock = navigator.wakeLock?.request("screen").catch(() => {});
}

applyColours();
listenForDrags(perform, listenForTaps(perform, tableState));
const keepFocus = listenForKeys(root, () => perform(() => page.panels.close()));
document.addEventListener("input", onTyping);
document.addEventListener("pointerup", allowSound);
document.addEventListener("visibilitychange", () => {
  if (document.hidden) slowGame.leave();
  else device.wake();
  stayAwake();
});
addEventListener("pageshow", ({ persisted }) => persisted && device.wake());
addEventListener("online", () => device.networkChanged());
addEventListener("offline", () => device.networkChanged());
// A personal link to the table that is open already changes only the #.
addEventListener(
  "hashchange",
  () => location.hash.startsWith("#seat=") && !page.panels.name && location.reload(),
);
addEventListener("resize", draw);
setInterval(() => root.querySelector(".clock")?.replaceChildren(timeLeft(page)), 500);
stayAwake();
draw();
device.arrive();
