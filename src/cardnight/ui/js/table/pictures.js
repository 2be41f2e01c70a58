// Each player's picture, and choosing one. templates/pictures.svg draws them.

import { h } from "../dom.js";
import { personWith } from "../people.js";
import { keep } from "../storage.js";
import { capitalised } from "../words.js";

/** @import { Person, Table } from "../types.js" */

const PICTURES = "fox owl cat dog bear rabbit frog panda penguin lion pig mouse".split(" ");

/**
 * Whoever has chosen none gets one that nobody else here has.
 * @param {Table} table
 * @param {Person} who
 */
function pictureOf(table, who) {
  const free = PICTURES.filter((name) => !table.seats.some(({ picture }) => picture === name));
  const usual = PICTURES[who.seat ?? 0];
  return (
    who.picture ?? (free.includes(usual) ? usual : free[free.length - 1 - ((who.seat ?? 0) % free.length)])
  );
}

/** @param {string} name */
function drawing(name) {
  const attributes = { class: "picture", viewBox: "0 0 40 40", "aria-hidden": "true", "data-picture": name };
  return h("svg", attributes, h("use", { href: `#picture-${name}` }));
}

/** @type {(table: Table, who: Person) => Element} */
export function picture(table, who) {
  return drawing(pictureOf(table, who));
}

/**
 * For whoever holds the device, or for the person who is the subject.
 * @type {import("../panels/panels.js").Panel}
 */
export function picturePanel({ device, panels, table, subject }) {
  const session = device.sessionOf(subject) ?? device.active;
  const who = personWith(table, session?.table?.you?.person);
  if (!session || !who) return null;
  /** @param {string} name */
  const choose = (name) =>
    panels.run(async () => {
      await session.command("picture", { picture: name });
      if (!table.shared) keep("picture", { name });
      panels.back();
    });
  const buttons = PICTURES.map((name) => {
    const pressed = String(name === pictureOf(table, who));
    return h(
      "button",
      { "aria-pressed": pressed, onTap: () => choose(name) },
      drawing(name),
      capitalised(name),
    );
  });
  return {
    title: table.shared ? `${who.name}’s picture` : "My picture",
    body: h("div", { class: "choice" }, h("div", { class: "pictures tiles" }, buttons)),
  };
}
