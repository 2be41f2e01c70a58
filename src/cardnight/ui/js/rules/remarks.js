// What the server says of the editor's form, shown beside each question.

import { h, part, patch } from "../dom.js";
import { counted } from "../words.js";

/** @import { Changed } from "./dialogs.js" */

/**
 * @typedef {{text: string, blocks: boolean, see: string[]}} Remark
 *
 * @typedef {object} Check
 * @property {string[]} changed
 * @property {Record<string, Remark[]>} remarks
 * @property {Record<string, string>} in_force Where the answer alone does not say what holds for this many players.
 * @property {string[]} unread The rules that are for another kind of table.
 * @property {Record<string, import("./entries.js").Shown[]>} entries By the question that they stand under.
 * @property {Record<string, string>} entry_fields
 * @property {string} misread Why an entry could not be read.
 * @property {[string, string][]} kinds Of meld, with their names in words.
 * @property {object | null} house The differences from the preset, if nothing needs mending.
 * @property {string} [id] If they were saved.
 * @property {string} [version]
 * @property {Changed | {code: "deleted" | "not-yours"}} [conflict]
 */

/** @param {Remark} remark */
function remarkLine({ text, blocks, see }) {
  const links = see.map((name) =>
    h("a", { class: "button", href: `#rule-${name}` }, part(`#rule-${name} legend`).textContent),
  );
  return h(
    "p",
    { class: ["row", blocks ? "alert" : "caution"] },
    h("span", {}, text, links.length > 0 && " See also:"),
    links,
  );
}

/**
 * @param {HTMLFormElement} form
 * @param {Check} checked
 */
export function showRemarks(form, { changed, remarks, in_force, unread, entries }) {
  const faulty = Object.keys(remarks).filter((name) => remarks[name].some(({ blocks }) => blocks));
  for (const field of form.querySelectorAll("[data-rule]")) {
    const name = field.getAttribute("data-rule") ?? "";
    field.classList.toggle("changed", changed.includes(name));
    field.classList.toggle("has-entries", entries[name]?.length > 0);
    field.classList.toggle("faulty", faulty.includes(name));
    field.classList.toggle("unread", unread.includes(name));
    field.querySelector(".in-force")?.replaceChildren(in_force[name] ?? "");
    patch(part(".remarks", field), (remarks[name] ?? []).map(remarkLine));
  }
  for (const group of form.querySelectorAll("details")) {
    const [marks, faults] = [".changed, .has-entries", ".faulty"].map(
      (each) => group.querySelectorAll(each).length,
    );
    const words = [marks && `${marks} changed`, faults && `${faults} to mend`];
    part(".tally", group).textContent = words.filter(Boolean).join(", ");
  }
  part("#standing").textContent = faulty.length
    ? "Something needs mending first."
    : `${changed.length ? counted(changed.length, "change") : "No changes"}.`;
  // It may have appeared behind the bar with Save.
  document.activeElement?.closest(".faulty")?.querySelector(".remarks")?.scrollIntoView({ block: "nearest" });
}
