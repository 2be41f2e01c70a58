// Melds as they lie on the table, and groups that are set out.

import { named, rankOf, spoken } from "../../../ui/js/cards.js";
import { h } from "../../../ui/js/dom.js";
import { brief, pip, symbol } from "../../../ui/js/melds/brief.js";
import { showMelds } from "../../../ui/js/melds/close-up.js";
import { meldHandlers, stagedTile, tinted } from "../../../ui/js/melds/felt.js";
import { capitalised, counted, listed } from "../../../ui/js/words.js";

/** @import { Dragged } from "../../../ui/js/dom.js" */
/** @import { Staging } from "../../../ui/js/melds/staging.js" */
/** @import { Group } from "../../../ui/js/types.js" */
/** @import { HandFacts } from "./types.js" */

/** @param {Group} meld */
export function standsFor({ joker_for }) {
  return joker_for.map(named).join(" or ");
}

/** @param {Group} meld */
function described(meld) {
  const cards = meld.cards.map((name) => (name === "Jo" ? `joker for ${standsFor(meld)}` : spoken(name)));
  return `${meld.name}: ${cards.join(", ")}`;
}

/**
 * A set by its rank and suits, and a run by its ends and suit. A joker in a run says what it stands for.
 * @param {Group} meld
 */
function briefly({ cards, joker_for = [] }) {
  const naturals = cards.filter((name) => name !== "Jo");
  const hasJoker = naturals.length < cards.length;
  const star = hasJoker && symbol("star", "pip joker");
  const suits = [...new Set(naturals.map((name) => name[1]))].map(pip);
  if (new Set(naturals.map(rankOf)).size < 2) return brief([rankOf(naturals[0] ?? "Jo")], [suits, star]);
  const ranks = cards.map((name) => rankOf(name === "Jo" ? (joker_for[0] ?? name) : name));
  return brief([ranks[0], ranks[ranks.length - 1]], [suits, star, joker_for[0]?.[0].replace("T", "10")]);
}

/**
 * @param {HandFacts} facts
 * @param {number} seat
 * @param {string} owner
 * @param {Staging | false} [staging] If the player may lay cards on them.
 */
export function meldTiles(facts, seat, owner, staging) {
  const { melds } = facts.seats[seat];
  return melds.map((meld, index) => {
    const place = `meld ${seat} ${index + 1}`;
    const rows = melds.map((each) => ({
      name: capitalised(each.name) + (each.joker_for.length ? `, with the joker for ${standsFor(each)}` : ""),
      worth: each.points ? counted(each.points, "point") : "",
      cards: each.cards,
      sought: each === meld,
    }));
    const show = () => showMelds(facts, owner, rows);
    const { inviting, ...handlers } = staging
      ? meldHandlers(staging, place, show)
      : { inviting: false, onTap: show };
    const frees = staging && staging.preview?.melds[place]?.play?.verb === "swap";
    const tile = {
      class: ["meld", inviting && "inviting"],
      "data-key": place,
      "data-place": place,
      "aria-label": (inviting ? `${frees ? "Free the joker in" : "Add to"} the ` : "") + described(meld),
      vars: { covered: meld.cards.length - 1 },
    };
    return h(
      "button",
      { ...tile, ...handlers },
      meld.cards.map((name) => tinted(facts, name)),
      briefly(meld),
    );
  });
}

/**
 * The outline at the run's other end, where its joker could stand instead.
 * @type {(staging: Staging, group: Group) => Element}
 */
function otherEnd(staging, group) {
  const { other, ...now } = group;
  const onTap = () => staging.replace(group, { ...other, other: now });
  const outline = {
    class: ["other-end", other.cards[0] === "Jo" && "low"],
    "data-key": "other end",
    "aria-label": `Let the joker stand for ${standsFor(other)}`,
    onTap,
    drop: (/** @type {Dragged} */ dragged) => dragged.group === staging.groups.indexOf(group) && onTap,
  };
  return h("button", outline, tinted(staging.table.facts, "Jo"));
}

/** @type {(staging: Staging, group: Group) => Element} */
export function stagedGroup(staging, group) {
  const { cards, name, other } = group;
  const joker = {
    onTap: () => staging.tapGroup(group),
    lift: () => ({ from: "staged", cards: ["Jo"], group: staging.groups.indexOf(group) }),
  };
  const faces = cards.map((each) => {
    const face = tinted(staging.table.facts, each);
    return other && each === "Jo" ? h("span", joker, face) : face;
  });
  const tile = {
    look: !name && "unfinished",
    label: `Set out, ${name ? described(group) : `no meld yet: ${listed(cards.map(spoken))}`}`,
    vars: { covered: cards.length - 1 },
  };
  return h(
    "div",
    { class: "set-out", "data-key": "set out" },
    stagedTile(staging, group, tile, [faces, briefly(group)]),
    other && otherEnd(staging, group),
  );
}
