// A pad's main screen: who leads, what is next, and every round so far.

import { address } from "../addresses.js";
import { confirmed } from "../ask.js";
import { h } from "../dom.js";
import { button } from "../table/parts.js";
import { figure } from "../words.js";
import { go } from "./address.js";
import { notices } from "./notices.js";

/** @import { LoadedPad } from "./pad.js" */

const SIDES_ACROSS = 4;

/** @type {(href: string, label: string, look?: string) => Element} */
const link = (href, label, look = "quiet") => h("a", { class: ["button", look], href }, label);

/** @param {LoadedPad} pad */
export function scoresScreen(pad) {
  const { headline, note, next, rounds } = pad.scores;
  const { sides } = pad.heading;
  const tables = Math.ceil(sides.length / SIDES_ACROSS);
  const across = Math.ceil(sides.length / tables);
  const columns = Array.from({ length: tables }, (_, n) =>
    [...sides.keys()].slice(n * across, (n + 1) * across),
  );
  const news = [h("h2", { class: !next && "winner" }, headline), note && h("p", {}, note)];
  const tip = `Tap a ${pad.word}’s number to ${pad.scorer ? "correct" : "see"} it.`;
  return {
    main: [
      notices(pad),
      h("div", { class: "standing-now stack tight centred", role: "status" }, news, totals(pad)),
      unsent(pad),
      rounds.length > 0 && [
        columns.map((each) => roundsTable(pad, each)),
        h("p", { class: "tip centred" }, tip),
      ],
      !pad.scorer &&
        next &&
        h("p", { class: "tip centred" }, "Another phone keeps the score. This one follows it."),
      !pad.isGone && h("div", { class: "buttons more" }, more(pad)),
    ],
    dock: pad.scorer && !pad.isGone && onward(pad),
  };
}

/** @param {LoadedPad} pad */
function totals({ heading: { sides }, scores: { totals, leaders, next } }) {
  const tiles = sides.map((name, side) => {
    const leads = leaders.includes(side) && leaders.length < sides.length;
    return h(
      "li",
      { class: ["paper", leads && "leads"] },
      h("strong", {}, name),
      h("span", { class: "points" }, figure(totals[side])),
      leads && next && h("span", { class: "unseen" }, "in the lead"),
      next?.to_open[side] && h("span", { class: "aside" }, `Open with ${next.to_open[side]}`),
    );
  });
  return h("ul", { class: ["totals row", sides.length > 2 && "many"] }, tiles);
}

/**
 * For narrow columns: first names, or else initials and surnames, if those tell everyone apart.
 * @param {string[]} names
 */
function shortened(names) {
  const firsts = names.map((name) => name.split(" ")[0]);
  const initialled = names.map((name) => name.replace(/^(.)\S+ /u, "$1. "));
  const mayBe = names.length >= SIDES_ACROSS && !names.some((name) => / (& |\d+$)/.test(name));
  return (mayBe && [firsts, initialled].find((each) => new Set(each).size === names.length)) || names;
}

/** @type {(pad: LoadedPad, sides: number[]) => Element} */
function roundsTable({ heading, scores: { rounds } }, sides) {
  const rows = rounds.map(({ scores, earlier }, at) => {
    const label = `${heading.word} ${at + 1}${earlier ? ", corrected" : ""}`;
    const opens = { class: "button", href: `#round=${at + 1}`, "aria-label": label };
    const number = h("a", opens, at + 1, earlier && " ✎");
    const cells = sides.map((side) => h("td", {}, figure(scores[side])));
    return h("tr", {}, h("th", { scope: "row" }, number), cells);
  });
  const names = [heading.word, ...sides.map((side) => shortened(heading.sides)[side])];
  const columns = names.map((name) => h("th", { scope: "col" }, name));
  const table = h("table", {}, h("thead", {}, h("tr", {}, columns)), h("tbody", {}, rows));
  return h("div", { class: "paper rounds" }, table);
}

/**
 * What is on this device and not on the pad, apart from the round that is being typed.
 * @param {LoadedPad} pad
 */
function unsent(pad) {
  const { next } = pad.scores;
  const canSend = pad.scorer && !pad.isGone;
  return Object.entries(pad.drafts).map(([key, { id, problem, lost }]) => {
    const number = Number(key);
    if (canSend && next && number === pad.upcoming && !id && !problem) return null;
    let state = problem ? "needs a look" : "has changes that are not saved";
    if (id) state = "is not saved yet. It waits on this device, and is sent by itself";
    if (lost || !canSend) state = "is only on this device";
    return h(
      "div",
      { class: "paper remark unsent bar apart", "data-key": key },
      h("p", {}, `${pad.heading.word} ${number} ${state}.`),
      (next || number < pad.upcoming) && button("Open", () => go(`score=${number}`)),
      !(id && canSend) && button("Discard", () => pad.discard(number), "grave"),
    );
  });
}

/** @param {LoadedPad} pad */
function more(pad) {
  const { next, rounds, stopped, group } = pad.scores;
  const end = async () => {
    const consequence = "The totals so far decide it, and you can still play on afterwards.";
    if (await confirmed("End the game now?", consequence, "End the game")) await pad.stop(true);
  };
  const remove = async () => {
    const kept =
      group && !next ? " Its result stays in the group’s history, where an organiser can delete it." : "";
    if (!(await confirmed("Delete this pad?", `Its scores go for good, on every phone.${kept}`, "Delete it")))
      return;
    await pad.delete();
    location.replace(address("/pad"));
  };
  return [
    link(`/pad/${pad.heading.id}/rules`, "Our rules"),
    group && link(`/g/${group.id}`, `Back to ${group.name}`),
    pad.scorer && next && rounds.length > 0 && button("End the game now", end, "quiet"),
    pad.scorer && stopped && button("Play on", () => pad.stop(false), "quiet"),
    pad.scorer && !pad.token && button("Take or hand on the scoring", () => go("hand-over"), "quiet"),
    pad.scorer && pad.token && next && button("Hand on the scoring", () => go("pass-on"), "quiet"),
    pad.scorer && button("Delete the pad", remove, "quiet"),
  ];
}

/** @param {LoadedPad} pad */
function onward({ upcoming, word, scorer, scores: { next, group } }) {
  if (next) {
    const score = button(`Score ${word} ${upcoming}`, () => go(`score=${upcoming}`), "primary");
    return upcoming <= next.last && h("div", { class: "buttons" }, score);
  }
  const again = new URLSearchParams({ rules: scorer?.rules ?? "", ...(group && { group: group.id }) });
  if (group && scorer?.at) again.set("at", String(scorer.at));
  return h(
    "div",
    { class: "buttons" },
    link(`/pad?${again}`, scorer?.at ? "Next game here" : "New game", group ? "" : "primary"),
    group && link(`/g/${group.id}/standings`, "See the standings", "primary"),
  );
}
