// Starting a score pad: the rules, the players and the first dealer.

import { here, onThisDevice, site } from "../addresses.js";
import { sentenceOf } from "../api.js";
import { summaries } from "../device/database.js";
import { h, part } from "../dom.js";
import { applyColours } from "../preferences.js";
import { resumeLink } from "../resume.js";
import { keep, keysFrom, recall } from "../storage.js";
import { choice } from "./fields.js";
import { draw, listen, typedInto } from "./input.js";
import { openPad, recoverPads, startPad } from "./tokens.js";

/**
 * @typedef {{key: string, name: string, under: string, sides: Record<number, number>, likely: number}} Offer
 *
 * @typedef {object} Start
 * @property {Offer[]} offers
 * @property {string | null} chosen
 * @property {{id: string, members: string[]} | null} group
 * @property {string} table A club night's, which comes with its `names`.
 * @property {string[] | null} names
 * @property {import("./types.js").Club | null} club
 * @property {number} longest
 */

const MOST_LISTED = 6;
const MOST_IN_COOKIE = 48;

const root = part("#start");
/** @type {Start} */
const start = JSON.parse(root.dataset.start ?? "");
const { offers, group } = start;
const memory = `pad-start:${group?.id ?? ""}${start.table}`;
const last = recall(memory) ?? {};

let offer = offers.find(({ key }) => key === (start.chosen ?? last.rules)) ?? offers[0];
/** @type {string[]} */
const names = start.names ?? ((!start.club && last.names) || []);
let wanted = start.names?.length ?? (Number(here().searchParams.get("players")) || last.players);
let dealer = 0;
let problem = "";
let starting = false;
let listed = MOST_LISTED;
/** What this device holds by itself. */
let stored = {};

const players = () => (wanted in offer.sides ? wanted : offer.likely);
const seats = () => [...Array(players()).keys()];
/** @param {number} seat */
const nameAt = (seat) => names[seat]?.trim() || `Player ${seat + 1}`;
const firstDealer = () => (dealer < players() ? dealer : 0);

function showOlder() {
  listed = Infinity;
}

function rulesMenu() {
  const choose = typedInto("rules", (key) => {
    offer = offers.find((each) => each.key === key) ?? offer;
  });
  const sections = [...new Set(offers.map(({ under }) => under))].map((label) =>
    h(
      "optgroup",
      { label },
      offers
        .filter(({ under }) => under === label)
        .map(({ key, name }) => h("option", { value: key, selected: key === offer.key && "" }, name)),
    ),
  );
  return h("label", { class: "field" }, h("span", {}, "Game"), h("select", choose, sections));
}

/** @param {number} seat */
function nameField(seat) {
  const sides = offer.sides[players()];
  const typed = typedInto(`name ${seat}`, (text) => {
    names[seat] = text;
  });
  return h(
    "label",
    { class: "field seat-name" },
    h(
      "span",
      {},
      `Player ${seat + 1}`,
      sides < players() && h("small", { class: "aside" }, ` Team ${(seat % sides) + 1}`),
    ),
    h("input", { ...typed, value: names[seat] ?? "", maxlength: start.longest, autocapitalize: "words" }),
  );
}

/** A tap seats a member in the first free place, or takes them out again. */
function members() {
  const buttons = group?.members.map((name) => {
    const seat = seats().find((each) => names[each] === name);
    const onTap = () => {
      const free = seats().find((each) => !names[each]?.trim());
      if (seat !== undefined) names[seat] = "";
      else if (free !== undefined) names[free] = name;
      else problem = `All ${players()} places are taken. Tap a name to free one, or choose more players.`;
    };
    return h("button", { "aria-pressed": String(seat !== undefined), onTap }, name);
  });
  return h("fieldset", { class: "choice" }, h("legend", {}, "Who is playing?"), h("div", {}, buttons));
}

async function begin() {
  if (starting) return;
  const unnamed = seats().find((seat) => !names[seat]?.trim());
  // "Player 3" would stand in the group's history for good.
  if (group && unnamed !== undefined) throw new Error(`Player ${unnamed + 1} needs a name.`);
  starting = true;
  try {
    const heading = { rules: offer.key, names: seats().map(nameAt), dealer: firstDealer() };
    const started = await startPad({ ...heading, group: group?.id, table: start.table }, start.club);
    // So that it is listed even if its own page is left before it has loaded.
    openPad(started, { name: offer.name, sides: heading.names, at: Date.now() });
  } finally {
    starting = false;
  }
}

/** The pads that this device has opened, the latest first. */
function knownPads() {
  return keysFrom("pad:")
    .map((key) => /** @type {Record<string, any>} */ ({ ...recall(key), id: key.slice("pad:".length) }))
    .filter(({ name }) => name)
    .sort((a, b) => b.at - a.at);
}

/** List the pads that only the cookie remembers too. */
async function recover() {
  if (site) stored = await summaries().catch(() => ({}));
  const known = knownPads()
    .filter(({ token }) => token)
    .slice(0, MOST_IN_COOKIE)
    .map(({ id }) => id);
  for (const [id, pad] of Object.entries(await recoverPads({ known })))
    keep(`pad:${id}`, { ...recall(`pad:${id}`), ...pad });
  redraw();
}

/** @param {Record<string, any>} pad */
function padLink({ id, name, sides, at, over }) {
  return resumeLink({
    href: `pads/${id}` in stored ? onThisDevice(`/pad/${id}`) : `/pad/${id}`,
    name,
    about: sides.join(", "),
    at: new Date(at),
    over,
  });
}

function redraw() {
  const counts = Object.keys(offer.sides).map((count) => /** @type {[string, string]} */ ([count, count]));
  const dealers = seats().map((seat) => /** @type {[string, string]} */ ([String(seat), nameAt(seat)]));
  const isFixed = Boolean(start.table);
  const form = h(
    "form",
    { class: "paper card-of", onSubmit: begin },
    rulesMenu(),
    !isFixed &&
      counts.length > 1 &&
      choice("Players", counts, String(players()), (count) => {
        wanted = Number(count);
      }),
    group && !isFixed && members(),
    players() > 1 && h("p", { class: "aside" }, "Names go in the order of play, round the table."),
    h("div", { class: "seat-names tiles" }, seats().map(nameField)),
    players() > 1 &&
      choice("Who deals first?", dealers, String(firstDealer()), (seat) => {
        dealer = Number(seat);
      }),
    problem && h("p", { class: "alert", role: "alert" }, problem),
    h("button", { class: "button primary", type: "submit" }, "Start scoring"),
  );
  const paper = `/pad/paper?${new URLSearchParams({ rules: offer.key, players: String(players()) })}`;
  const pads = knownPads();
  // It comes before the form, so that nobody starts a second pad for the same game.
  const inPlay = !isFixed && pads.find(({ over }) => !over);
  const earlier = isFixed ? [] : pads.filter((pad) => pad !== inPlay);
  draw(root, [
    h("h1", {}, start.club ? `Table ${start.club.at}` : "Score pad"),
    h(
      "p",
      {},
      start.club && !isFixed
        ? "Say who is at this table. The scores join the evening when there is a signal."
        : "Play with real cards, and let this do the adding.",
    ),
    inPlay && [padLink(inPlay), h("h2", {}, "A new game")],
    form,
    !isFixed && h("a", { class: "button quiet", href: paper }, "Print a blank score sheet"),
    earlier.length > 0 && [h("h2", {}, "Earlier games"), earlier.slice(0, listed).map(padLink)],
    earlier.length > listed && h("button", { class: "button quiet", onTap: showOlder }, "Show older games"),
  ]);
}

listen(async (action) => {
  problem = "";
  try {
    await action();
  } catch (error) {
    problem = sentenceOf(error);
  }
  keep(memory, { rules: offer.key, players: players(), names });
  redraw();
});
applyColours();
redraw();
// Where the server cannot be reached, the next visit tries again.
if (!start.table) recover().catch(() => {});
// The back button brings the page out of the browser's cache, without the pad that it has just begun.
addEventListener("pageshow", ({ persisted }) => persisted && redraw());
