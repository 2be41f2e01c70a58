// A question to the table, of new rules or of one move to allow, and what follows a change of rules.

import { address } from "../addresses.js";
import { request } from "../api.js";
import { h } from "../dom.js";
import { personWith } from "../people.js";
import { button } from "../table/parts.js";
import { listed } from "../words.js";
import { beginning, inSentences, takeUpEdit } from "./differently.js";

/** @import { Page } from "../table/main.js" */
/** @import { Table } from "../types.js" */
/** @import { Panel, PanelContext } from "./panels.js" */

let askedUpTo = 0;
let toldUpTo = -1;
/** @type {{seq: number, id: string, name: string} | null} */
let saved = null;

/** @type {(page: Page, table: Table) => import("../seat/session.js").Session[]} */
function yetToAnswer({ device }, { proposal }) {
  return proposal?.waiting_for.flatMap((person) => device.sessionOf(person) ?? []) ?? [];
}

/** @param {Table} table */
function latestChange(table) {
  return table.notices.filter(({ kind }) => kind === "rules").pop();
}

/**
 * Opens each question once for those who must answer it, and tells a change's proposer that it is agreed.
 * @param {Page} page
 * @param {Table} table
 */
export function followProposals(page, table) {
  const { proposal } = table;
  const change = latestChange(table);
  const isNews =
    change && toldUpTo >= 0 && change.seq > toldUpTo && page.device.sessionOf(change.person ?? -1);
  const isAsked = proposal && proposal.id > askedUpTo && yetToAnswer(page, table).length > 0;
  toldUpTo = Math.max(toldUpTo, table.seq);
  askedUpTo = Math.max(askedUpTo, proposal?.id ?? 0);
  // After the drawing that is under way. Any other panel may hold something typed.
  queueMicrotask(() => {
    if (["", "proposal", "differently", "change"].includes(page.panels.name) && (isAsked || isNews)) {
      page.panels.stack = [];
      page.panels.open(isAsked ? "proposal" : "changed");
    }
    takeUpEdit(page);
  });
}

/** @type {(table: Table, people: number[]) => string} */
function names(table, people) {
  return listed(people.map((person) => personWith(table, person)?.name ?? ""));
}

/**
 * For the bar under the felt, while a question waits.
 * @type {(page: Page, table: Table) => Element | null}
 */
export function proposalNote(page, table) {
  const { proposal } = table;
  if (!proposal || !table.you) return null;
  const isOurs = yetToAnswer(page, table).length > 0 || !proposal.waiting_for.length;
  const text = isOurs
    ? `${proposal.name} has a question about the rules.`
    : `Waiting for ${names(table, proposal.waiting_for)} to agree.`;
  return h(
    "div",
    { class: "coach proposal-note paper bar", "data-key": "proposal" },
    h("p", { role: "status" }, text),
    button(isOurs ? "Answer" : "See it", () => page.panels.open("proposal"), isOurs ? "primary" : ""),
  );
}

/** @type {Panel} */
export function proposalPanel(context) {
  const { device, panels, session, table } = context;
  const { proposal } = table;
  if (!proposal) return null;
  const proposer = device.sessionOf(proposal.person);
  // Those who have not answered may have left since. Then anyone's yes settles it.
  const ours = proposal.waiting_for.length ? yetToAnswer(context, table) : [session];
  /** @type {(sessions: typeof ours, agree: boolean) => () => unknown} */
  const answer = (sessions, agree) => () =>
    panels.run(async () => {
      for (const each of sessions) await each.command("answer", { proposal: proposal.id, agree });
      if (panels.name === "proposal") panels.forget();
    });
  const once = proposal.when === "once";
  const lead = once
    ? "asks to make a move that the rules refuse."
    : `asks to play this way ${beginning(table, proposal.when)}:`;
  const others = proposal.waiting_for.filter((person) => !device.sessionOf(person));
  const here = proposal.waiting_for.filter((person) => device.sessionOf(person));
  return {
    title: once ? "Allow it this once?" : "Change the rules?",
    body: [
      h("p", {}, `${proposal.name} ${lead}`),
      h("section", { class: "way framed stack tight" }, inSentences(proposal.words)),
      others.length > 0 && h("p", { class: "aside" }, `${names(table, others)} must still agree.`),
      ours.length > 0 &&
        button(
          table.shared && here.length ? `Yes from ${names(table, here)}` : "Yes, I agree",
          answer(ours, true),
          "primary",
        ),
      proposer
        ? button("Take the question back", answer([proposer], false))
        : ours.length > 0 && button("No", answer(ours.slice(0, 1), false)),
    ],
  };
}

/**
 * Adds what was changed at this table to this browser's saved rules of the same name, or saves them anew.
 * @param {PanelContext} context
 */
export function saveControls({ panels, session, table }) {
  if (!table.rules_changed) return null;
  const seq = latestChange(table)?.seq ?? 0;
  if (saved && saved.seq >= seq) {
    const link = h("a", { href: address(`/rules/${saved.id}`) }, saved.name);
    return h("p", { class: "caution", role: "status" }, "Saved in ", link, ", for your next game.");
  }
  const save = async () => {
    const { learnt } = await session.query("rules-sheet");
    saved = { ...(await request("/rules/learn", null, { ...learnt, players: table.seats.length })), seq };
  };
  return button("Save to our family’s rules", () => panels.run(save));
}

/** @type {Panel} */
export function changedPanel(context) {
  const { panels, table } = context;
  const change = latestChange(table);
  if (!change) return null;
  return {
    title: "The rules are changed",
    body: [
      h("p", {}, `At this table, ${beginning(table, change.when)}:`),
      h("section", { class: "way framed stack tight" }, inSentences(change.words)),
      saveControls(context),
      button("Play on", () => panels.close(), "primary"),
    ],
  };
}
