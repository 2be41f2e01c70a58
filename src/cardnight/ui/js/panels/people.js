// Who is at the table, and seating one more person at this device.

import { h } from "../dom.js";
import { everyone, isAway } from "../people.js";
import { button } from "../table/parts.js";
import { capitalised, counted } from "../words.js";
import { field, submit } from "./controls.js";

/** @import { Person, Table } from "../types.js" */
/** @import { Panel } from "./panels.js" */

/**
 * @param {Table} table
 * @param {Person} who
 */
export function standing(table, who) {
  const link = table.connected && (isAway(table, who) ? "not connected" : "connected");
  const words = [
    who.host && everyone(table).filter(({ bot }) => !bot).length > 1 && "host",
    who.bot ? `${who.bot} bot` : link,
    who.stand_in && "a bot is standing in",
  ];
  const text = words.filter(Boolean).join(", ");
  return h(
    "span",
    { class: ["standing aside", !who.bot && link && (isAway(table, who) ? "away" : "here")] },
    capitalised(text),
  );
}

/** @type {Panel} */
export function peoplePanel({ panels, device, session, table }) {
  const hosting = [...table.seats, ...table.watchers].some((who) => who.host && device.sessionOf(who.person));
  /** @param {Person} who */
  const row = (who) =>
    h(
      "li",
      { class: "place row", "data-key": who.person },
      h("span", { class: "sitter" }, h("strong", {}, who.name), standing(table, who)),
      (hosting || device.sessionOf(who.person)) &&
        h(
          "button",
          {
            class: "button",
            "aria-label": `Change: ${who.name}`,
            onTap: () => panels.open("person", who.person),
          },
          "Change",
        ),
    );
  const nameless = session.presence?.nameless ?? 0;
  return {
    title: "Who is here",
    body: [
      h("ul", { class: "places stack tight" }, table.seats.filter((seat) => seat.name).map(row)),
      table.watchers.length > 0 && [
        h("h3", {}, "Watching"),
        h("ul", { class: "places stack tight" }, table.watchers.map(row)),
      ],
      nameless > 0 &&
        h("p", { class: "aside" }, `Also here, with no name yet: ${counted(nameless, "visitor")}.`),
      nameless > 0 &&
        hosting &&
        button("Close the table to them", () =>
          panels.run(() => session.command("settings", { changes: { closed: true } })),
        ),
    ],
  };
}

/** @type {Panel} */
export function companionPanel({ panels, device, session, subject: seat }) {
  /** @param {Record<string, string>} fields */
  const onSubmit = ({ companion: name }) =>
    panels.run(async () => {
      device.add([(await session.command("sit", { name, seat })).token]);
      panels.close();
    });
  return {
    title: `Seat ${seat + 1}`,
    body: h(
      "form",
      { onSubmit },
      h(
        "p",
        {},
        "For someone who is with you. You pass this device between you, and a curtain hides each hand.",
      ),
      field("companion", "Their name", { maxlength: 40 }),
      submit("Seat them"),
    ),
  };
}
