// The table's rules in sentences.

import { h } from "../dom.js";
import { button } from "../table/parts.js";
import { latestAnswer } from "./answers.js";
import { saveControls } from "./proposal.js";

/** @typedef {{key: string, title: string, text: string[]}} Paragraph */

/** @type {import("./panels.js").Panel} */
export function rulesPanel(context) {
  const { session, table, subject, redraw, openRules } = context;
  const version = table.rules_changed ? `at ${table.seq}` : table.seats.length;
  const sheet = latestAnswer("rules", version, () => session.query("rules-sheet"), redraw);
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
      sheet?.coming.length > 0 &&
        section({
          key: "coming",
          title: `From the next ${table.over ? "game" : table.round_word}`,
          text: sheet.coming,
        }),
      saveControls(context),
      sheet?.paragraphs.map(section),
      h("a", { class: "button", href: `/t/${table.id}/rules` }, "Print the rules"),
    ],
    foot: table.view && button("Keep open while I play", () => openRules.keep(subject)),
  };
}
