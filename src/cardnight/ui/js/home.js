// The home page: choosing a game, and going back to a table.

import { address, here } from "./addresses.js";
import { sentenceOf } from "./api.js";
import { part } from "./dom.js";
import { usualLevel } from "./memory.js";
import { learn, passAndPlay, playWithBots, playWithPeople } from "./new-table.js";
import { applyColours } from "./preferences.js";
import { keep } from "./storage.js";
import { listTables, lookUpAll } from "./table-list.js";

// The second half of a double tap must not land on whatever the first half opened.
const SETTLE = 400;

let listing = Promise.resolve();

/**
 * Offers the numbers of players that the chosen rules allow, and points the links at those rules.
 * @param {HTMLFormElement} form
 */
function followRules(form) {
  const rules = /** @type {HTMLInputElement} */ (part("[name=rules]:checked", form));
  const { counts = "", usual } = rules.dataset;
  const radios = [...form.querySelectorAll("input")].filter(({ name }) => name === "players");
  for (const radio of radios) radio.disabled = !counts.split(" ").includes(radio.value);
  const players = radios.find(({ checked, disabled }) => checked && !disabled)?.value ?? usual;
  for (const radio of radios) radio.checked = radio.value === players;
  for (const link of form.querySelectorAll("a")) {
    link.href = address(`/rules/${rules.value}${link.dataset.page}?players=${players}`);
  }
}

/** @param {HTMLFormElement} form */
function followDeal(form) {
  const box = part(".deal-number", form);
  box.hidden = new FormData(form).get("deal") !== "number";
  box.scrollIntoView({ block: "nearest" });
}

/** @param {FormData} chosen */
function dealOf(chosen) {
  return chosen.get("deal") === "number" ? chosen.get("number") : chosen.get("deal") || undefined;
}

/** @param {HTMLElement} button */
function offerLesson(button) {
  const alert = part("#problem");
  let busy = false;
  button.addEventListener("click", async () => {
    if (busy) return;
    busy = true;
    alert.hidden = true;
    try {
      await learn(button.dataset.lesson ?? "");
    } catch (error) {
      Object.assign(alert, { textContent: sentenceOf(error), hidden: false });
    }
    busy = false;
  });
}

/** @param {HTMLDialogElement} dialog */
function setUp(dialog) {
  const form = /** @type {HTMLFormElement} */ (part("form", dialog));
  const alert = part(".alert", dialog);
  let busy = false;

  function open() {
    busy = false;
    alert.hidden = true;
    const levels = /** @type {RadioNodeList | null} */ (form.elements.namedItem("level"));
    if (levels) levels.value = usualLevel();
    dialog.style.pointerEvents = "none";
    setTimeout(() => dialog.style.removeProperty("pointer-events"), SETTLE);
    followRules(form);
    dialog.showModal();
    part("[name=rules]:checked", form).scrollIntoView({ block: "nearest" });
  }

  part(`[data-opens=${dialog.id}]`).addEventListener("click", open);
  form.addEventListener("change", () => followRules(form));
  form.addEventListener("input", () => {
    alert.hidden = true;
  });
  form.querySelector(".deals")?.addEventListener("change", () => followDeal(form));
  if ("chosen" in dialog.dataset) {
    const players = here().searchParams.get("players") ?? "";
    /** @type {RadioNodeList} */ (form.elements.namedItem("players")).value = players;
    open();
  }
  part("[data-closes]", dialog).addEventListener("click", () => dialog.close());

  /** @param {typeof playWithBots} play */
  async function openTable(play) {
    if (busy) return;
    busy = true;
    form.setAttribute("aria-busy", "true");
    const chosen = new FormData(form);
    const players = Number(chosen.get("players"));
    try {
      // A browser that has cleared its storage learns from its tables which deals it has seen.
      if (dealOf(chosen)) await listing;
      const table = { rules: chosen.get("rules"), players, deal: dealOf(chosen) };
      const level = String(chosen.get("level") ?? usualLevel());
      await play(table, level);
      const name = part("[name=rules]:checked + span strong", form).textContent;
      // The same number would be the same cards.
      const again = chosen.get("deal") === "number" ? { ...table, deal: undefined } : table;
      keep("last-game", { name, table: play === playWithBots ? again : null, level });
      dialog.close();
    } catch (error) {
      alert.textContent = sentenceOf(error);
      alert.hidden = false;
      busy = false;
    }
    form.removeAttribute("aria-busy");
  }

  dialog.querySelector("[data-invites]")?.addEventListener("click", () => openTable(playWithPeople));
  dialog.querySelector("[data-passes]")?.addEventListener("click", () => openTable(passAndPlay));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    openTable(playWithBots);
  });
}

applyColours();
for (const dialog of document.querySelectorAll("dialog")) if (dialog.matches(".setup")) setUp(dialog);
const history = /** @type {HTMLDialogElement} */ (part("#history"));
part("[data-closes]", history).addEventListener("click", () => history.close());
part("[data-history]").addEventListener("click", () => {
  history.showModal();
  lookUpAll();
});
for (const button of document.querySelectorAll("button")) if (button.dataset.lesson) offerLesson(button);
listing = listTables();
// Again when the back button brings the page out of the browser's cache.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) listing = listTables();
});
// And when it has been left open, as an icon on a home screen is, while the turn came round.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) listing = listTables();
});
