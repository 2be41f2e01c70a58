// "We play it differently": from a refused move, or from the rules editor, to a question for the table.

import { address } from "../addresses.js";
import { sentenceOf } from "../api.js";
import { h } from "../dom.js";
import { keep, recall, thisTab } from "../storage.js";
import { button } from "../table/parts.js";
import { listed } from "../words.js";

/** @import { Session } from "../seat/session.js" */
/** @import { Page } from "../table/main.js" */
/** @import { Table } from "../types.js" */
/** @import { Panel } from "./panels.js" */

/** @typedef {{house: object, labels: string[], words: string[]}} Suggestion */

/**
 * Opens a panel at once, and draws it again when the table has answered.
 * @param {Page} page
 * @param {string} name
 * @param {object} subject It gains the `answer`, or a `problem`.
 * @param {Promise<unknown>} asking
 */
function openAsking({ panels, redraw }, name, subject, asking) {
  panels.open(name, subject);
  asking
    .then(
      (answer) => Object.assign(subject, { answer }),
      (error) => Object.assign(subject, { problem: sentenceOf(error) }),
    )
    .then(redraw);
}

/** @param {{problem?: string}} subject */
function meanwhile({ problem }) {
  return h("p", { class: problem ? "alert" : "aside", role: "status" }, problem ?? "Looking at the rules…");
}

/** @type {(page: Page, asker: Session, name: string, args: object) => () => unknown} */
function proposing({ panels }, asker, name, args) {
  return () =>
    panels.run(async () => {
      await asker.command(name, args);
      asker.setRefusal("");
      // Where nobody else had to agree, the news has taken this panel's place.
      if (["differently", "change"].includes(panels.name)) panels.forget();
    });
}

/** @param {string[]} words */
export function inSentences(words) {
  return words.map((each) => h("p", {}, each));
}

/** @type {(table: Table, label?: string) => Element | false} */
export function editorLink(table, label = "Change the rules") {
  return !table.rules_fixed && h("a", { class: "button", href: address(`/t/${table.id}/rules/edit`) }, label);
}

/**
 * Beside the refusal of a move. `topic` is the paragraph of the rules that explains it.
 * @type {(page: Page, topic: string) => Element | null}
 */
export function differentlyButton(page, topic) {
  const asker = page.device.active;
  const move = asker?.refusedMove;
  if (!asker?.table?.offers.length || !move || asker.table.lesson) return null;
  const subject = { asker, move, topic, seq: asker.table.seq };
  const open = () => openAsking(page, "differently", subject, asker.query("ways-to-play", { move }));
  return button("We play it differently", open, "why differently");
}

/** @type {Panel} */
export function differentlyPanel(context) {
  const { panels, table, subject } = context;
  const { asker, move, seq, topic, answer } = subject;
  const title = "We play it differently";
  if (!answer) return { title, body: meanwhile(subject) };
  /** @param {Suggestion} suggestion */
  const offer = ({ house, labels, words }) =>
    h(
      "section",
      { class: "way framed stack tight" },
      h("h3", {}, listed(labels)),
      inSentences(words),
      button(
        "Play it this way",
        proposing(context, asker, "propose-rules", { house, when: "now" }),
        "primary",
      ),
    );
  const once = h(
    "section",
    { class: "way framed stack tight" },
    h("h3", {}, "Just this once"),
    h("p", {}, `The rules stay as they are, and you ${answer.once}.`),
    button("Allow it this once", proposing(context, asker, "propose-move", { seq, move })),
  );
  const lead = answer.changes.length
    ? "Is one of these your rule?"
    : "No small change of rule would allow it.";
  return {
    title,
    body: [
      h("p", { class: "aside" }, answer.refusal ?? "The rules allow this move now."),
      answer.refusal && !table.rules_fixed && h("p", {}, h("strong", {}, lead)),
      answer.changes.map(offer),
      answer.once && once,
      button("Read the rule", () => panels.open("rules", topic)),
      editorLink(table, "Change other rules"),
    ],
  };
}

/**
 * The editor leaves its answers in this tab's storage, and comes back to the table.
 * @param {Page} page
 */
export function takeUpEdit(page) {
  const { manager: asker, id } = page.device;
  const { house } = (asker?.table?.you && recall(`edit:${id}`, thisTab)) || {};
  if (!asker || !house) return;
  keep(`edit:${id}`, null, thisTab);
  openAsking(page, "change", { asker, house }, asker.query("preview-change", { house }));
}

/** @type {(table: Table, when: string) => string} */
export function beginning(table, when) {
  if (when === "next-game") return table.status === "waiting" ? "from the start" : "from the next game";
  return when === "now" ? "from now" : `from the next ${table.round_word}`;
}

/** @type {Panel} */
export function changePanel(context) {
  const { table, subject } = context;
  const { asker, house, answer } = subject;
  const title = "Change the rules";
  if (!answer) return { title, body: [meanwhile(subject), subject.problem && editorLink(table)] };
  const waits = table.status === "playing" && !table.between_rounds && !answer.beginnings.includes("now");
  return {
    title,
    body: [
      h("section", { class: "way framed stack tight" }, inSentences(answer.words)),
      waits && h("p", { class: "aside" }, `This does not fit the cards of the ${table.round_word} in play.`),
      answer.beginnings.map((/** @type {string} */ when, /** @type {number} */ index) =>
        button(
          `Play this way ${beginning(table, when)}`,
          proposing(context, asker, "propose-rules", { house, when }),
          index ? "" : "primary",
        ),
      ),
    ],
  };
}
