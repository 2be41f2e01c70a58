// The rules editor. The server reads the form and judges it; this keeps the work safe until it is saved.

import { address, here } from "../addresses.js";
import { request, sentenceOf } from "../api.js";
import { part } from "../dom.js";
import { keep, thisTab } from "../storage.js";
import { askAboutLost, askAboutNewer, confirmDropping } from "./dialogs.js";
import { keepDraft, recallDraft } from "./drafts.js";
import { Entries } from "./entries.js";
import { differing, fieldsOf, fillIn, merge, showBoxes } from "./fields.js";
import { showRemarks } from "./remarks.js";
import { listenForSearch, reveal } from "./search.js";

/** @import { Draft, Save } from "./drafts.js" */
/** @import { Fields } from "./fields.js" */
/** @import { Check } from "./remarks.js" */

// Long enough that half a figure is not judged.
const TYPING_PAUSE = 600; // milliseconds

const form = /** @type {HTMLFormElement} */ (part("#editor"));
const players = /** @type {HTMLSelectElement} */ (part("[name=players]"));
const { basedOn, key: pageKey = "", table } = form.dataset;
// Deleted rules have no editor, so their draft opens in their preset's.
const draftKey = here().searchParams.get("draft") ?? pageKey;
/** What the form started from. Only rules that are one's own have a version, and are replaced by a save. */
const opened = { key: pageKey, version: form.dataset.version || undefined, fields: untouched() };

const entries = new Entries(
  form,
  (fields) => send("/check", { fields }),
  () => edited(0),
);

let base = opened;
/** @type {Save | null} The last save that the server has stored, or may have. */
let sent = null;
let sentBeforeLoad = false;
let restored = opened.fields;
let timer = 0;
let latest = 0;
let saving = false;

/** The form as the server drew it. On a slow network, the reader may have begun on it before this has run. */
function untouched() {
  const copy = /** @type {HTMLFormElement} */ (form.cloneNode(true));
  copy.reset();
  return fieldsOf(copy);
}

/** @param {Fields} fields */
function formShows(fields) {
  return !differing(fields, fieldsOf(form)).length;
}

/**
 * @param {"" | "/check"} route
 * @param {Save} body
 * @returns {Promise<Check>}
 */
function send(route, body) {
  return request(`/rules${route}`, null, { ...body, based_on: basedOn, players: Number(players.value) });
}

async function check() {
  clearTimeout(timer);
  latest += 1;
  const own = latest;
  try {
    const checked = await send("/check", { fields: fieldsOf(form) });
    if (own !== latest || saving) return;
    entries.show(checked);
    showRemarks(form, checked);
  } catch (error) {
    part("#standing").textContent = sentenceOf(error);
  }
}

function storeDraft() {
  const draft = { fields: fieldsOf(form), before: base.fields, version: base.version, basedOn, sent };
  keepDraft(draftKey, formShows(base.fields) ? null : draft);
}

/** @param {Draft} draft */
function restoreDraft({ fields, before = opened.fields, version = opened.version, sent: earlier = null }) {
  const mine = merge(opened.fields, fieldsOf(form), { ...opened.fields, ...fields }).fields;
  const merged = merge(before, mine, opened.fields);
  // A draft that would undo a newer answer stays on its old version, so that Save asks first.
  const isCurrent = opened.version && !merged.disputed.length;
  if (opened.version && !isCurrent) base = { key: pageKey, version, fields: before };
  fillIn(form, isCurrent ? merged.fields : mine);
  sent = isCurrent ? null : earlier;
  sentBeforeLoad = true;
  restored = fieldsOf(form);
  part(".draft").hidden = formShows(base.fields);
  storeDraft();
}

function dropChanges() {
  // Merged with itself, so that rows which the page was not drawn with are emptied too.
  fillIn(form, merge(fieldsOf(form), fieldsOf(form), opened.fields).fields);
  base = opened;
  sent = null;
  part(".draft").hidden = true;
  edited(0);
}

/** @param {number} pause */
function edited(pause) {
  storeDraft();
  clearTimeout(timer);
  timer = setTimeout(check, pause);
}

/** @param {Save} body */
async function submit(body) {
  sent = body;
  sentBeforeLoad = false;
  storeDraft();
  const checked = await send("", body);
  if (checked.id) base = { key: checked.id, version: checked.version, fields: body.fields };
  else sent = null;
  storeDraft();
  return checked;
}

/**
 * @param {NonNullable<Check["conflict"]>} conflict
 * @returns {Promise<string>} How to save, or "" for not now.
 */
async function resolve(conflict) {
  if (conflict.code !== "changed") return askAboutLost(conflict.code);
  const theirs = Object.assign({}, ...Object.values(conflict.answers).map(({ fields }) => fields));
  const { fields, disputed } = merge(base.fields, fieldsOf(form), theirs);
  const choice = await askAboutNewer(conflict, differing(base.fields, theirs), disputed);
  if (choice === "merge") {
    base = { ...base, version: conflict.version, fields: theirs };
    fillIn(form, fields);
  }
  return choice;
}

/** @returns {Promise<boolean>} Whether all that the form shows is saved. */
async function saveAll() {
  // An old draft under another name is meant as other rules, and must not replace those that it once made.
  if (sentBeforeLoad && sent?.fields.name !== fieldsOf(form).name) sent = null;
  // Its answer was lost. Sent again, it changes nothing more, and says which rules to go on from.
  if (sent && (await submit(sent)).id && formShows(base.fields)) return true;
  for (let choice = "save"; choice; ) {
    const fields = fieldsOf(form);
    const target = choice === "copy" ? { as_copy: true } : { in_place_of: base.key, version: base.version };
    const checked = await submit({ fields, ...target });
    // More may have been typed while it was on its way.
    if (checked.id && formShows(fields)) return true;
    showRemarks(form, checked);
    choice = checked.id ? "save" : checked.conflict ? await resolve(checked.conflict) : "";
  }
  return showFault();
}

function showFault() {
  const fault = form.querySelector(".faulty.changed") ?? form.querySelector(".faulty");
  if (fault) reveal(fault);
  else part("#standing").textContent = "Not saved yet.";
  return false;
}

/** @returns {Promise<boolean>} Whether the answers are left for the table's page, which asks the players. */
async function leaveForTable() {
  const fields = fieldsOf(form);
  const checked = await send("/check", { fields });
  showRemarks(form, checked);
  if (!checked.house) return showFault();
  if (!keep(`edit:${table}`, { house: checked.house }, thisTab))
    throw new Error("This browser keeps no site data.");
  base = { ...base, fields };
  storeDraft();
  return true;
}

async function save() {
  if (saving) return;
  saving = true;
  clearTimeout(timer);
  latest += 1;
  try {
    if (await (table ? leaveForTable() : saveAll()))
      return location.replace(address(table ? `/t/${table}` : `/rules/${base.key}?players=${players.value}`));
  } catch (error) {
    part("#standing").textContent = `${sentenceOf(error)} Nothing that you typed is lost.`;
  }
  saving = false;
}

form.addEventListener("input", ({ target }) => {
  if (!(target instanceof Element) || target.matches("#search")) return;
  showBoxes(form);
  edited(target.matches("[type=radio]:not([value=typed]), select") ? 0 : TYPING_PAUSE);
});

document.addEventListener("click", async (event) => {
  const control = event.target instanceof Element ? event.target.closest("button, a") : null;
  const opensNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
  if (control?.matches("[data-resets]")) {
    const question = control.closest("[data-preset]");
    for (const box of question?.querySelectorAll(".pairs input") ?? []) Object.assign(box, { value: "" });
    fillIn(form, JSON.parse(question?.getAttribute("data-preset") ?? "{}"));
    edited(0);
  } else if (control?.matches("[data-discards]")) {
    // The button speaks of the draft, not of what has been typed since.
    if (formShows(restored) || (await confirmDropping())) dropChanges();
  } else if (control?.matches(".remarks a")) {
    event.preventDefault();
    reveal(part(control.getAttribute("href") ?? ""));
  } else if (control instanceof HTMLAnchorElement && !opensNewTab && !formShows(base.fields)) {
    event.preventDefault();
    if (!(await confirmDropping())) return;
    dropChanges();
    location.assign(control.href);
  }
});

// Back, reload and closing the tab. An iPad never asks, so the draft is kept as well.
addEventListener("beforeunload", (event) => {
  if (!formShows(base.fields)) event.preventDefault();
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

const draft = recallDraft(draftKey);
if (draft) restoreDraft(draft);
showBoxes(form);
listenForSearch();
check();
