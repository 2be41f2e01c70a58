// The rules editor. The server reads the form and judges it; this shows what it says.

import { request, sentenceOf } from "../api.js";
import { h, part, patch } from "../dom.js";
import { keep, recall } from "../storage.js";
import { counted } from "../words.js";
import { listenForSearch, reveal } from "./search.js";

/**
 * @typedef {{text: string, blocks: boolean, see: string[]}} Remark
 * @typedef {{changed: string[], remarks: Record<string, Remark[]>, id?: string}} Verdict
 */

// Long enough that half a figure is not judged.
const TYPING_PAUSE = 600; // milliseconds

const form = /** @type {HTMLFormElement} */ (part("#editor"));
const DRAFT = `draft:${form.dataset.key}`;
const asSaved = typed(untouched());
let timer = 0;
let latest = 0;
let saving = false;

/** The form as the server drew it. On a slow network, the reader may have begun on it before this has run. */
function untouched() {
  const copy = /** @type {HTMLFormElement} */ (form.cloneNode(true));
  copy.reset();
  return copy;
}

/** @returns {Record<string, string>} */
function typed(into = form) {
  return Object.fromEntries([...new FormData(into)].map(([name, value]) => [name, String(value)]));
}

function changes() {
  return Object.fromEntries(Object.entries(typed()).filter(([name, value]) => value !== asSaved[name]));
}

/** @param {Record<string, string>} fields */
function fillIn(fields) {
  for (const [name, value] of Object.entries(fields)) {
    const field = form.elements.namedItem(name);
    if (field && "value" in field) field.value = value;
  }
  showBoxes();
}

/** Boxes show only beside the option that takes them. Out of sight, they keep what was typed. */
function showBoxes() {
  for (const option of form.querySelectorAll("[value=typed]")) {
    part(".boxes", option.closest(".answer") ?? form).hidden = !option.matches(":checked");
  }
}

/** @param {"" | "/check"} route */
function send(route) {
  const { players, ...fields } = typed();
  const { basedOn, key } = form.dataset;
  return request(`/rules${route}`, null, {
    based_on: basedOn,
    players: Number(players),
    fields,
    in_place_of: key,
  });
}

/** @param {Remark} remark */
function remarkLine({ text, blocks, see }) {
  const links = see.map((name) =>
    h("a", { class: "button", href: `#rule-${name}` }, part(`#rule-${name} legend`).textContent),
  );
  return h(
    "p",
    { class: blocks ? "alert" : "caution" },
    h("span", {}, text, links.length > 0 && " See also:"),
    links,
  );
}

/** @param {Verdict} verdict */
function show({ changed, remarks }) {
  const faulty = Object.keys(remarks).filter((name) => remarks[name].some(({ blocks }) => blocks));
  for (const field of form.querySelectorAll("[data-rule]")) {
    const name = field.getAttribute("data-rule") ?? "";
    field.classList.toggle("changed", changed.includes(name));
    field.classList.toggle("faulty", faulty.includes(name));
    patch(part(".remarks", field), (remarks[name] ?? []).map(remarkLine));
  }
  for (const group of form.querySelectorAll("details")) {
    const [marks, faults] = [".changed", ".faulty"].map((each) => group.querySelectorAll(each).length);
    const words = [marks && `${marks} changed`, faults && `${faults} to mend`];
    part(".tally", group).textContent = words.filter(Boolean).join(", ");
  }
  part("#standing").textContent = faulty.length
    ? "Something needs mending first."
    : `${changed.length ? counted(changed.length, "change") : "No changes"}.`;
  // It may have appeared behind the bar with Save.
  document.activeElement?.closest(".faulty")?.querySelector(".remarks")?.scrollIntoView({ block: "nearest" });
}

async function check() {
  clearTimeout(timer);
  latest += 1;
  const own = latest;
  try {
    const verdict = await send("/check");
    if (own === latest && !saving) show(verdict);
  } catch (error) {
    part("#standing").textContent = sentenceOf(error);
  }
}

/** @param {number} pause */
function edited(pause) {
  const fields = changes();
  keep(DRAFT, Object.keys(fields).length ? { fields } : null);
  clearTimeout(timer);
  timer = setTimeout(check, pause);
}

async function save() {
  if (saving) return;
  saving = true;
  clearTimeout(timer);
  latest += 1;
  try {
    /** @type {Verdict} */
    const verdict = await send("");
    if (verdict.id) {
      keep(DRAFT, null);
      return location.replace(`/rules/${verdict.id}?players=${typed().players}`);
    }
    show(verdict);
    reveal(form.querySelector(".faulty.changed") ?? part(".faulty"));
  } catch (error) {
    part("#standing").textContent = `${sentenceOf(error)} Nothing that you typed is lost.`;
  }
  saving = false;
}

form.addEventListener("input", ({ target }) => {
  if (!(target instanceof Element) || target.matches("#search")) return;
  showBoxes();
  edited(target.matches("[type=radio]:not([value=typed]), select") ? 0 : TYPING_PAUSE);
});

form.addEventListener("click", (event) => {
  const control = event.target instanceof Element ? event.target.closest("button, a") : null;
  if (control?.matches("[data-resets]")) {
    fillIn(JSON.parse(control.closest("[data-preset]")?.getAttribute("data-preset") ?? "{}"));
    edited(0);
  } else if (control?.matches("[data-discards], [data-cancels]")) {
    fillIn(asSaved);
    edited(0);
    part(".draft").hidden = true;
  } else if (control?.matches(".remarks a")) {
    event.preventDefault();
    reveal(part(control.getAttribute("href") ?? ""));
  }
});

// Enter in a box puts a tablet's keyboard away. Only the button saves.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
  event.preventDefault();
  if (event.target.type !== "radio") event.target.blur();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  save();
});

const draft = recall(DRAFT);
if (draft) {
  fillIn({ ...draft.fields, ...changes() });
  part(".draft").hidden = false;
}
showBoxes();
listenForSearch();
check();
