// Keeps an evening's page current: from the server, or from the organiser's own device and its copy.

import { here, onDevice, onThisDevice, site } from "../addresses.js";
import { askDevice } from "../device/client.js";
import { part, patch } from "../dom.js";

const PAUSE = 3000; // milliseconds

/** @param {HTMLElement} root */
const sync = (root) => askDevice("/sync", null, { also: `evenings/${root.dataset.group}` });

/** Someone may be typing, or choosing from a menu. */
const isInUse = () =>
  Boolean(document.querySelector("dialog[open]") || document.activeElement?.matches("input, select"));

let asked = 0;

/**
 * @param {HTMLElement} root
 * @param {boolean} [always] Even while it is in use.
 */
export async function redraw(root, always = false) {
  const { pathname, search } = here();
  const turn = ++asked;
  const html = onDevice
    ? await askDevice(pathname + search, null, undefined, "PAGE")
    : await (await fetch(pathname + search, { signal: AbortSignal.timeout?.(4 * PAUSE) })).text();
  const fresh = part(`#${root.id}`, new DOMParser().parseFromString(html, "text/html"));
  if (turn !== asked || (!always && isInUse())) return;
  for (const each of root.querySelectorAll("details[open]"))
    fresh.querySelector(`details[data-key="${each.getAttribute("data-key")}"]`)?.setAttribute("open", "");
  // The form that begins an evening has menus that only its script fills.
  const beginning = "form[data-command=begin]";
  const begin = root.querySelector(beginning);
  if (begin) fresh.querySelector(beginning)?.replaceWith(begin.cloneNode(true));
  patch(root, [...fresh.childNodes]);
}

/**
 * A browser that can do so goes on by itself from here, and then needs no signal.
 * @param {HTMLElement} root
 */
async function moveToDevice(root) {
  if (!(await (await import("../device/install.js")).installed)) return;
  await sync(root);
  const { pathname, search } = here();
  while (isInUse() || document.querySelector("[aria-busy]"))
    await new Promise((resolve) => setTimeout(resolve, PAUSE / 3));
  if (!search) location.replace(onThisDevice(pathname));
}

/**
 * @param {HTMLElement} root
 * @param {(trouble: unknown) => void} after Told what kept the server's news away, or null.
 */
export function follow(root, after) {
  /** @type {unknown} */
  let trouble = null;
  /** @type {(work: () => Promise<unknown>) => Promise<void>} */
  const repeat = async (work) => {
    if (!document.hidden) await work();
    after(trouble);
    setTimeout(() => repeat(work), PAUSE);
  };
  /** @param {Promise<unknown>} news */
  const hear = async (news) => {
    trouble = await news.then(
      () => null,
      (error) => error,
    );
  };
  // Apart, since a network that says nothing keeps the one waiting.
  if (onDevice) repeat(() => hear(sync(root)));
  setTimeout(() => repeat(() => (onDevice ? redraw(root).catch(() => {}) : hear(redraw(root)))), PAUSE / 2);
  // Only an organiser is given a copy.
  if (site && !onDevice) moveToDevice(root).catch(() => {});
}
