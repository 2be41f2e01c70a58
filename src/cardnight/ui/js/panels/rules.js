// The table's rules in sentences.

import { h } from "../dom.js";
import { button } from "../table/parts.js";
import { latestAnswer } from "./answers.js";

/** @typedef {{key: string, title: string, text: string[]}} Paragraph */

/** @type {import("./panels.js").Panel} */
export function rulesPanel({ session, table, subject, redraw, openRules }) {
  // Only a change of the table's size changes them.
  const sheet = latestAnswer("rules", table.seats.length, () => session.query("rules-sheet"), redraw);
  /** @param {Paragraph} paragraph */
  const section = ({ key, title, text }) =>
    h(
      "section",
      { class: ["rule-paragraph", key === subject && "sought"], tabindex: -1 },
      h("h3", {}, title),
      text.map((each) => h("p", {}, each)),
    );
  return {
    title: table.rules.name,
    body: [
      sheet?.paragraphs.map(section),
      h("a", { class: "button", href: `/t/${table.id}/rules` }, "Print the rules"),
    ],
    foot: table.view && button("Keep open while I play", () => openRules.keep(subject)),
  };
}
