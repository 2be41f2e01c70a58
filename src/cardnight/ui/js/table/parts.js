// Pieces that every game's table has.

import { card, HIDDEN, spoken } from "../cards.js";
import { h, part } from "../dom.js";
import { isAway } from "../people.js";
import { counted, nameOf } from "../words.js";
import { picture } from "./pictures.js";

/** @import { Handlers } from "../dom.js" */
/** @import { Child, Table } from "../types.js" */

/**
 * @param {string} label
 * @param {() => unknown} onTap
 * @param {string} [look] Such as "primary", "quiet", "unready" or "grave".
 */
export function button(label, onTap, look = "") {
  return h("button", { class: ["button", look], "data-key": label, onTap }, label);
}

/**
 * The look of a button for a move. One that is not ready still takes a tap, to say why.
 * @param {unknown} ready
 */
export function primaryIf(ready) {
  return ready ? "primary" : "unready";
}

/**
 * @param {Table} table
 * @param {string} label
 * @param {string} [look]
 */
export function callLink({ settings: { call } }, label, look) {
  // Another tab, so that the table stays open. No referrer: the table's address is its invitation.
  return (
    call &&
    h(
      "a",
      { class: ["button", look], href: call, target: "_blank", rel: "noreferrer", "data-key": "call" },
      label,
    )
  );
}

/**
 * The colour that marks a side, counted from the reader's own.
 * @type {(table: Table, side: number) => string | false}
 */
export function teamLook(table, side) {
  const sides = table.totals.length;
  return sides < table.seats.length && `team-${(side - table.seats[table.seat ?? 0].side + sides) % sides}`;
}

/**
 * A player's picture and name, lit while the table waits for them.
 * @param {Table} table
 * @param {number} seat
 * @param {Child[]} details
 */
export function namePlate(table, seat, ...details) {
  const who = table.seats[seat];
  const away = isAway(table, who);
  const absence = who.stand_in ? "bot" : away && "away";
  const here = !who.bot && table.connected && !away;
  const toAct = table.to_act.includes(seat);
  const partner = table.seat !== null && seat !== table.seat && who.side === table.seats[table.seat].side;
  return h(
    "span",
    {
      class: ["plate", teamLook(table, who.side), toAct && "to-act", !who.bot && "person", here && "here"],
      "data-seat": seat,
    },
    picture(table, who),
    h(
      "span",
      { class: "name-line" },
      h("span", { class: "who ellipsis" }, nameOf(table, seat)),
      partner && h("em", {}, "partner"),
    ),
    h("span", { class: "details" }, details),
    absence && h("span", { class: ["absence pill", absence] }, absence),
    toAct && h("span", { class: "unseen" }, "to play"),
  );
}

/**
 * What is written under a pile. Where room is short only its count shows, on the pile itself.
 * @type {(word: string, count: number) => Child}
 */
export function tally(word, count) {
  return [h("span", { class: "pile-word" }, `${word} `), h("b", {}, count)];
}

/** @typedef {{inviting?: boolean} & Handlers} Tappable */

/**
 * @param {string} place
 * @param {{label: string, caption: Child, thick?: boolean} & Tappable} options
 * @param {Child} cards
 */
export function pile(place, { label, caption, thick, inviting, ...handlers }, cards) {
  const { onTap } = handlers;
  const spot = { class: ["spot", thick && "thick", inviting && "inviting"], "data-place": place };
  return h(
    onTap ? "button" : "div",
    { class: "pile", "data-key": place, "aria-label": label, role: !onTap && "group", ...handlers },
    h("span", spot, cards),
    h("span", { class: "caption" }, caption),
  );
}

/**
 * @param {number} size
 * @param {Tappable} tappable
 */
export function stock(size, tappable) {
  const options = {
    label: `Stock, ${counted(size, "card")}`,
    caption: tally("Stock", size),
    thick: size > 3,
  };
  return pile("stock", { ...options, ...tappable }, size > 0 && card(HIDDEN));
}

/**
 * @param {string[]} cards Top card first.
 * @param {Tappable} tappable
 * @param {(name: string) => Child} [draw]
 */
export function discards(cards, tappable, draw = card) {
  const label = `Discard pile, ${counted(cards.length, "card")}${cards.length ? `, ${spoken(cards[0])} on top` : ""}`;
  const options = { label, caption: tally("Pile", cards.length), thick: cards.length > 3 };
  // The second card shows while a new top one is still in the air.
  const topTwo = cards.slice(0, 2).reverse();
  return pile(
    "discards",
    { ...options, ...tappable },
    topTwo.map((name) => draw(name)),
  );
}

/**
 * Shares players out over the left, the far edge and the right of the table.
 * @param {Element[]} players Clockwise from the reader.
 */
export function flanks(players) {
  const each = players.length > 1 ? Math.max(1, Math.floor(players.length / 3)) : 0;
  const [left, across] = [players.slice(0, each), players.slice(each, players.length - each)];
  return Object.entries({
    "on-left": left,
    "far-edge": across,
    "on-right": players.slice(players.length - each),
  }).map(([where, some]) => some.length > 0 && h("div", { class: ["flank", where] }, some));
}

/**
 * The other players' cards. Where they do not all fit, a button pages through them.
 * @param {Child} players
 * @param {string | false} [look]
 */
export function farSide(players, look) {
  const onTap = () => {
    const far = part(".far");
    const atEnd = far.scrollTop + far.clientHeight >= far.scrollHeight - 2;
    far.scrollTop = atEnd ? 0 : far.scrollTop + far.clientHeight * 0.8;
  };
  return [
    h(
      "div",
      { class: ["far", look], tabindex: 0, role: "group", "aria-label": "The other players" },
      players,
    ),
    h("button", { class: "button pager", "aria-label": "More players", "data-repeats": "", onTap }, "More ↓"),
  ];
}

/**
 * A prompt: whose turn it is, then what they can do.
 * @param {string} lead
 * @param {string} [rest]
 */
export function say(lead, rest = "") {
  return [h("strong", {}, lead), rest && h("span", { class: "ways" }, ` ${rest}`)];
}

/**
 * Every seat or side but one, in the order of play after it.
 * @param {number} own
 * @param {number} count
 */
export function othersAfter(own, count) {
  return Array.from({ length: count - 1 }, (_, step) => (own + step + 1) % count);
}
