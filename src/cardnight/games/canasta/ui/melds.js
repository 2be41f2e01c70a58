// Melds, books, threes and a frozen pile as they lie on the table.

import { card, cardsOf, rankOf, spoken } from "../../../ui/js/cards.js";
import { h } from "../../../ui/js/dom.js";
import { brief, pip } from "../../../ui/js/melds/brief.js";
import { showMelds } from "../../../ui/js/melds/close-up.js";
import { meldHandlers, stagedTile, tinted } from "../../../ui/js/melds/felt.js";
import { sortedNames } from "../../../ui/js/melds/order.js";
import { pile, tally } from "../../../ui/js/table/parts.js";
import { capitalised, counted, figure } from "../../../ui/js/words.js";

/** @import { Staging } from "../../../ui/js/melds/staging.js" */
/** @import { Tappable } from "../../../ui/js/table/parts.js" */
/** @import { Group } from "../../../ui/js/types.js" */
/** @import { CanastaFacts, Meld } from "./types.js" */

/**
 * The cards as they are stacked. The top one names the meld: red if it is clean, black if it is dirty.
 * A book shows a heart or a spade, which have those colours in the four-colour deck too.
 * Wilds go underneath, where their tinted edges show. A book is squared, so only its top card is seen.
 * @param {Meld} meld
 */
function stacked({ cards, rank, kind, look = kind, book }) {
  if (rank === null || look === "wild") return book ? cards.slice(-1) : cards;
  const suits = look === "dirty" ? "sc" : "hd";
  /** @param {string} name */
  const height = (name) => (rankOf(name) === rank ? 1 + Number(suits.includes(name[1])) : 0);
  const stack = [...cards].sort((a, b) => height(a) - height(b));
  return book ? [rank + suits[0]] : stack;
}

/**
 * Cards that belong together, in their compact form.
 * @param {CanastaFacts} facts
 * @param {string[]} cards
 * @param {string} [mark] Follows the count.
 */
function briefly({ wilds }, cards, mark = "") {
  const naturals = sortedNames(cards, "rising", wilds).filter((name) => !wilds.includes(rankOf(name)));
  const ranks = [...new Set(naturals.map(rankOf))];
  if (!ranks.length) return brief(["Jo"], cards.length + mark);
  if (ranks.length > 1)
    return brief([ranks[0], ranks[ranks.length - 1]], [pip(naturals[0][1]), cards.length + mark]);
  return brief(ranks, cards.length + mark, cards.length - naturals.length);
}

/**
 * A side's melds in rank order, so that one stays where it is when it becomes a book.
 * @param {CanastaFacts} facts
 * @param {number} side
 */
export function meldsOf(facts, side) {
  /** @param {Meld} meld */
  const order = ({ rank }) =>
    rank && !facts.wilds.includes(rank) ? "3456789TJQKA".indexOf(rank) : rank ? 50 : 40;
  return facts.sides[side].melds
    .map((meld, index) => ({ meld, place: `meld ${side} ${index + 1}` }))
    .sort((a, b) => order(a.meld) - order(b.meld));
}

/** @param {Meld} meld */
function worth({ points, bonus, penalty, book }) {
  // A round that an earlier version scored has no points.
  if (points === undefined) return "";
  if (book) return `${figure(bonus)} + ${figure(points)} in cards = ${figure(bonus + points)}`;
  return `${figure(points)} in cards${penalty ? `, ${figure(-penalty)} if unfinished` : ""}`;
}

/**
 * @param {CanastaFacts} facts
 * @param {number} side
 * @param {string} owners
 * @param {string} [sought] The place of the one that was tapped.
 */
export function showSide(facts, side, owners, sought) {
  const melds = meldsOf(facts, side).map(({ meld, place }) => ({
    name: capitalised(meld.book ? `${meld.title}: ${meld.name}` : meld.name),
    worth: worth(meld),
    cards: meld.cards,
    sought: place === sought,
  }));
  showMelds(facts, owners, melds);
}

/**
 * @param {CanastaFacts} facts
 * @param {Meld} meld
 * @param {{place: string, coming?: string[]} & Tappable} options `coming` are the cards set out for it.
 */
export function meldTile(facts, meld, { place, coming = [], inviting, onTap, drop }) {
  const size = meld.cards.length;
  const wilds = meld.cards.filter(
    (name) => meld.rank && !facts.wilds.includes(meld.rank) && rankOf(name) !== meld.rank,
  );
  const spread = meld.rank === null && !meld.book;
  const cards = stacked(meld);
  const risk = meld.penalty > 0 ? "!" : "";
  const badge = meld.book ? meld.word : [size, h("i", {}, "★".repeat(wilds.length)), risk];
  const dead = !meld.book && facts.dead.includes(meld.rank ?? "");
  const warning = (dead ? ", dead" : "") + (meld.penalty ? `, ${figure(-meld.penalty)} if unfinished` : "");
  const what = meld.book ? `${meld.title}: ${meld.name}` : meld.name + warning;
  const setOut = coming.length ? `. Set out for it: ${coming.map(spoken).join(", ")}` : "";
  const comingWilds = coming.filter((name) => facts.wilds.includes(rankOf(name))).length;
  return h(
    onTap ? "button" : "div",
    {
      class: [
        "meld",
        meld.book && `book ${meld.look ?? meld.kind}`,
        spread && "spread",
        dead && "dead",
        meld.penalty > 0 && "risky",
        coming.length > 0 && "growing",
        (inviting || coming.length > 0) && "inviting",
      ],
      "data-key": place,
      "data-place": place,
      "data-coming": coming.length > 0 && coming.join(" "),
      role: !onTap && "img",
      "aria-label": `${what}, ${counted(size, "card")}: ${meld.cards.map(spoken).join(", ")}${setOut}`,
      onTap,
      drop,
    },
    cards.map((name, index) => tinted(facts, name, { below: cards.length - 1 - index, along: index })),
    !spread && h("span", { class: "badge" }, badge),
    briefly(facts, meld.cards, risk),
    coming.length > 0 &&
      h("span", { class: "coming pill", "data-more": `+${coming.length}${comingWilds ? "★" : ""}` }),
  );
}

/**
 * The player's own melds with what is set out for them, and then the new ones that are set out.
 * @param {Staging} staging
 * @param {number} side
 * @param {(place: string) => void} show
 */
export function ownMelds(staging, side, show) {
  const { facts } = staging.table;
  const tiles = meldsOf(facts, side).map(({ meld, place }) => {
    const groups = staging.groups.filter(({ onto }) => onto === place);
    const handlers = meldHandlers(staging, place, () => show(place));
    if (groups.length && !staging.chosen.length) {
      handlers.onTap = () => {
        for (const group of groups) staging.takeBack(group);
      };
    }
    return meldTile(facts, meld, { place, coming: groups.flatMap(({ cards }) => cards), ...handlers });
  });
  return [tiles, staging.groups.filter(({ onto }) => !onto).map((group) => stagedGroup(staging, group))];
}

/**
 * A stack for each colour, since each is scored apart.
 * @param {string} text
 * @param {number} side
 */
export function laidThrees(text, side) {
  return Object.entries({ red: "hd", black: "sc" }).map(([colour, suits]) => {
    const cards = cardsOf(text).filter((name) => suits.includes(name[1]));
    const attributes = {
      class: ["meld spread threes", `suit-${suits[0]}`],
      "data-key": `${colour} threes`,
      "data-place": `threes ${side}`,
      role: "group",
      "aria-label": counted(cards.length, `${colour} three`),
    };
    return (
      cards.length > 0 &&
      h(
        "div",
        attributes,
        cards.slice(-4).map((name, along) => card(name, { vars: { along } })),
        h("span", { class: "badge" }, cards.length),
        brief(["3"], cards.length),
      )
    );
  });
}

/** @type {(staging: Staging, group: Group) => Element} */
function stagedGroup(staging, group) {
  const { facts } = staging.table;
  // However many cards it has, it takes little more room than the meld will.
  const vars = { spread: Math.min(0.5, 1.5 / group.cards.length) };
  const label = `Set out: ${group.cards.map(spoken).join(", ")}`;
  const faces = group.cards.map((name, along) => tinted(facts, name, { along }));
  return stagedTile(staging, group, { look: "spread", label, vars }, [faces, briefly(facts, group.cards)]);
}

/**
 * The card that froze it lies sideways, so that it shows from under the later ones.
 * @param {CanastaFacts} facts
 * @param {string[]} cards Top card first.
 * @param {Tappable} tappable
 */
export function frozenPile(facts, cards, tappable) {
  const depth = cards.lastIndexOf(facts.frozen_by ?? "");
  if (depth < 0) return null;
  const sideways = tinted(facts, cards[depth]);
  sideways.classList.add("sideways");
  const upright = (/** @type {string[]} */ names) => names.reverse().map((name) => tinted(facts, name));
  const label = `Discard pile, ${counted(cards.length, "frozen card")}, ${spoken(cards[0])} on top`;
  const caption = [tally("Pile", cards.length), " ", h("strong", { class: "frozen" }, "Frozen")];
  return pile("discards", { label, caption, thick: cards.length > depth + 3, ...tappable }, [
    upright(cards.slice(depth + 1, depth + 2)),
    sideways,
    upright(cards.slice(0, Math.min(depth, 2))),
  ]);
}
