// The home page: choosing a game, and going back to an unfinished one.

import { request, sentenceOf } from "./api.js";
import { dealNewGame } from "./dealing.js";
import { h, part, patch } from "./dom.js";
import { markOver, openTables, seatedSince, tokenFor } from "./memory.js";
import { namesOf, roundTitle } from "./words.js";

/** @import { Table } from "./types.js" */

// The second half of a double tap must not land on whatever the first half opened.
const SETTLE = 400;

/** @param {HTMLDialogElement} dialog */
function setUp(dialog) {
  const form = /** @type {HTMLFormElement} */ (part("form", dialog));
  const deal = /** @type {HTMLButtonElement} */ (part("[type=submit]", dialog));
  const alert = part(".alert", dialog);

  part(`[data-opens=${dialog.id}]`).addEventListener("click", () => {
    deal.disabled = false;
    dialog.style.pointerEvents = "none";
    setTimeout(() => dialog.style.removeProperty("pointer-events"), SETTLE);
    dialog.showModal();
  });
  part("[data-closes]", dialog).addEventListener("click", () => dialog.close());

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const chosen = new FormData(form);
    const bots = Array.from({ length: Number(chosen.get("players")) }, (_, seat) => (seat ? "steady" : null));
    deal.disabled = true;
    try {
      const address = await dealNewGame({ rules: String(chosen.get("rules")) }, "Host", bots);
      dialog.close();
      location.assign(address);
    } catch (error) {
      alert.textContent = sentenceOf(error);
      alert.hidden = false;
      deal.disabled = false;
    }
  });
}

/** @param {Table} table */
function row(table) {
  const others = table.seats.filter((each) => each.name && each.seat !== table.seat).map((each) => each.seat);
  const stage = table.view ? roundTitle(table, table.view.round) : "Not started";
  const started = seatedSince(table.id).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const company = others.length ? `, with ${namesOf(table, others)}` : "";
  return h(
    "li",
    {},
    h(
      "a",
      { class: "paper", href: `/t/${table.id}` },
      h("span", {}, h("strong", {}, table.rules.name), stage, company, `. Started ${started}.`),
      h("span", { class: "button primary" }, "Continue"),
    ),
  );
}

async function listUnfinished() {
  const answers = await Promise.allSettled(openTables().map((id) => request(`/${id}`, tokenFor(id))));
  /** @type {Table[]} */
  const tables = answers.flatMap((answer) => (answer.status === "fulfilled" ? [answer.value] : []));
  for (const table of tables) if (table.over) markOver(table.id);
  const unfinished = tables.filter((table) => !table.over);
  patch(part("#unfinished ul"), unfinished.map(row));
  part("#unfinished").hidden = !unfinished.length;
}

for (const dialog of document.querySelectorAll("dialog")) setUp(dialog);
// Also when the back button brings the page out of the browser's cache.
addEventListener("pageshow", listUnfinished);
