// What only the device's home page has: its saved rules, its groups' pads, and the file that holds everything.

import { request, sentenceOf } from "../api.js";
import { h, part } from "../dom.js";
import { saveFile } from "../download.js";
import { keep, keysFrom, recall } from "../storage.js";
import { summaries } from "./database.js";

// Of what the pages remember, these hold for this browser alone.
const NOT_CARRIED = /^device-ready$/;

/** @param {{key: string, name: string, family: string, counts: number[], usual: number}} rules */
function offerRules({ key, name, family, counts, usual }) {
  const list = part(`#${family} .presets`);
  if ([...list.querySelectorAll("input")].some(({ value }) => value === key)) return;
  const about = { "data-counts": counts.join(" "), "data-usual": usual };
  const radio = /** @type {HTMLInputElement} */ (
    h("input", { type: "radio", name: "rules", value: key, ...about })
  );
  list.prepend(
    h("label", {}, radio, h("span", {}, h("strong", {}, name), " ", h("small", {}, "Saved house rules."))),
  );
  radio.checked = true;
}

async function saveEverything() {
  const keys = keysFrom("").filter((key) => !NOT_CARRIED.test(key));
  const backup = await request("/backup", null, Object.fromEntries(keys.map((key) => [key, recall(key)])));
  saveFile(`cardnight-${new Date().toLocaleDateString("sv")}.json`, JSON.stringify(backup));
  return "Keep that file somewhere safe.";
}

/** @param {File} file */
async function restore(file) {
  const { holds, remembered } = await request(`/restore?name=${encodeURIComponent(file.name)}`, null, file);
  for (const [key, value] of Object.entries(remembered)) if (!recall(key)) keep(key, value);
  await offerSaved();
  dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
  return `Restored ${holds}.`;
}

/** @param {() => Promise<string>} work */
async function report(work) {
  const status = part("#keeping [role=status]");
  const stay = (/** @type {Event} */ leaving) => leaving.preventDefault();
  status.textContent = "One moment. Please stay on this page…";
  addEventListener("beforeunload", stay);
  status.textContent = await work().catch(sentenceOf);
  removeEventListener("beforeunload", stay);
}

async function offerSaved() {
  const stored = await summaries();
  const { rules = [], groups = [] } = stored.library ?? {};
  for (const each of rules.reverse()) offerRules(each);
  /** @param {{id: string, name: string}} group */
  const links = ({ id, name }) => [
    h("a", { class: "button", href: `/pad?group=${id}` }, `Keep score for ${name}`),
    ...(`evenings/${id}` in stored
      ? [h("a", { class: "button", href: `/g/${id}/desk` }, `Club night: ${name}`)]
      : []),
  ];
  Object.assign(part("#group-pads"), { hidden: !groups.length }).replaceChildren(...groups.flatMap(links));
}

document.querySelector("#keeping button")?.addEventListener("click", () => report(saveEverything));
document.querySelector("[data-restores]")?.addEventListener("click", () => part("#keeping input").click());
document.querySelector("#keeping input")?.addEventListener("change", async ({ target }) => {
  const input = /** @type {HTMLInputElement} */ (target);
  const [file] = input.files ?? [];
  if (file) await report(() => restore(file));
  input.value = "";
});
offerSaved();
