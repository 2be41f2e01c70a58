// The organiser's desk. Each button and form names a command of cardnight/clubs/commands.py.

import { onDevice } from "../addresses.js";
import { codeOf, request, sentenceOf } from "../api.js";
import { ask, confirmed } from "../ask.js";
import { h, part } from "../dom.js";
import { fieldsOf } from "../form-fields.js";
import { offerSizes } from "../groups/table-sizes.js";
import { newId } from "../pad/tokens.js";
import { follow, redraw } from "./follow.js";

const desk = part("#desk");
const facts = () => part("[data-night]", desk).dataset;
/** Whose name was tapped last. */
let person = 0;
/** @type {unknown} */
let trouble = null;
/** Quick taps on several names are all meant, and go in order. */
let queue = Promise.resolve();

function show() {
  const unsent = Number(facts().unsent);
  const waiting = unsent ? ` ${unsent} ${unsent > 1 ? "changes wait" : "change waits"} to be sent.` : "";
  let text = "No connection. This browser cannot go on without the server.";
  if (onDevice && codeOf(trouble) === "unreachable")
    text = `No signal. Carry on: everything is kept on this device.${waiting}`;
  else if (onDevice) text = `${sentenceOf(trouble)}${waiting}`;
  Object.assign(part("#signal"), { hidden: !trouble, textContent: text });
  if (desk.querySelector("[name=size]:empty")) offerSizes([4]);
}

/** @type {(source: HTMLElement, more: object) => Promise<void>} */
async function send(source, more) {
  const { command: name, arguments: given = "{}" } = source.dataset;
  const command = { name, arguments: { ...JSON.parse(given), ...more }, id: newId(), night: facts().night };
  const form = source instanceof HTMLFormElement ? source : null;
  try {
    await request(`/groups/${desk.dataset.group}/evening/commands`, null, command);
    source.closest("dialog")?.close();
    form?.reset();
    await redraw(desk, true).catch(() => {});
    if (["begin", "seat", "end"].includes(name ?? "")) scrollTo(0, 0);
  } catch (error) {
    // The form would send what it saw before again.
    const isStale = codeOf(error) === "stale";
    if (isStale) source.closest("dialog")?.close();
    if (form && !isStale)
      Object.assign(part(".alert", form), { textContent: sentenceOf(error), hidden: false });
    else ask("That was not done", h("p", {}, sentenceOf(error)), [], "OK");
    if (isStale) await redraw(desk, true).catch(() => {});
  }
  source.removeAttribute("aria-busy");
  show();
}

/** @type {(source: HTMLElement, more?: object) => void} */
function give(source, more = {}) {
  if (source.matches("[aria-busy]")) return;
  source.setAttribute("aria-busy", "true");
  queue = queue.then(() => send(source, more));
}

desk.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  give(form, { ...fieldsOf(form), ...(form.closest("#person") && { person }) });
});

desk.addEventListener("click", async ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  const { command, asks, person: tapped } = button.dataset;
  const label = button.textContent ?? "";
  if (tapped) {
    person = Number(tapped);
    part("#person-name").textContent = label;
    /** @type {HTMLDialogElement} */ (part("#person")).showModal();
  } else if (command && (!asks || (await confirmed(`${label}?`, asks, label, "primary")))) give(button);
});

desk.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement && target.name === "rules") offerSizes([4]);
});

show();
follow(desk, (error) => {
  trouble = error;
  show();
});
