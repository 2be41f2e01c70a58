// Makes the cards on the felt as large as the screen allows.

import { part } from "../dom.js";
import { cardScale } from "../preferences.js";

const STEP = 2; // pixels

/** @type {Map<string, number>} What each search found the last time. Most moves change none of them. */
const lastFound = new Map();
let fullIn = ""; // the round and screen in which the hand last gave way

// In pixels. Narrower cards show only their rank and suit, and narrower melds take their compact form.
const PLAIN_BELOW = 34;
const BRIEF_BELOW = { far: 44, near: 52 };
// People sit round the edge of the felt where that leaves the player's own cards this wide.
const RING = { width: 640, height: 600, card: 52 };

/**
 * Sets --near and --far, the widths of the player's own cards and of the others'. Both grow together until
 * something would have to scroll; then each takes what room is left. A player who asks for larger cards gets
 * them first. Only where the smallest cards do not fit are the other players paged.
 * @param {HTMLElement} page
 * @param {import("../types.js").CardWidths} widths
 */
export function fitCards(page, { least, most, farLeast, farShare }) {
  const [felt, others] = [part(".felt", page), page.querySelector(".far")];
  const scrolled = [felt.scrollTop, others?.scrollTop ?? 0];
  /** @param {number} near */
  const farOf = (near) => Math.max(farLeast, Math.round((near * farShare) / Math.max(1, cardScale())));
  /** @type {(near: number, far: number) => boolean} */
  const fits = (near, far) => {
    page.style.setProperty("--near", `${near}px`);
    page.style.setProperty("--far", `${far}px`);
    page.classList.toggle("plain-far", far < PLAIN_BELOW);
    page.classList.toggle("brief-far", far < BRIEF_BELOW.far);
    page.classList.toggle("brief-near", near < BRIEF_BELOW.near);
    return felt.scrollHeight <= felt.clientHeight + 1 && felt.scrollWidth <= felt.clientWidth + 1;
  };
  page.classList.remove("crowded");
  page.classList.toggle(
    "ring",
    Boolean(others) && page.clientWidth >= RING.width && page.clientHeight >= RING.height,
  );
  if (page.matches(".ring") && !fits(RING.card, farOf(RING.card))) page.classList.remove("ring");
  const top = Math.max(least, most * cardScale());
  const together = largest("together", least, top, (width) => fits(width, farOf(width)));
  const floor =
    together > least
      ? farOf(together)
      : largest("floor", farLeast, farOf(least), (width) => fits(least, width));
  const near = largest("near", together, top, (width) => fits(width, floor));
  const far = largest("far", floor, near * 0.9, (width) => fits(near, width));
  page.classList.toggle("crowded", !fits(near, far));
  felt.scrollTop = scrolled[0];
  if (others) others.scrollTop = scrolled[1];
}

/**
 * Enlarged cards in the hand give way, for the rest of the round, where that spares paging the felt.
 * @param {HTMLElement} page
 * @param {unknown[]} round What tells this one from others.
 * @param {() => void} layOut
 */
export function makeRoom(page, round, layOut) {
  const occasion = [...round, page.clientWidth, page.clientHeight, cardScale()].join();
  /** @param {boolean} isFull */
  const fitsWith = (isFull) => {
    page.classList.toggle("full-felt", isFull);
    layOut();
    return !page.matches(".crowded");
  };
  if (fitsWith(fullIn === occasion) || fullIn === occasion || cardScale() <= 1) return;
  if (fitsWith(true)) fullIn = occasion;
  else fitsWith(false);
}

/**
 * The largest width that fits, or the least if none does. Each try lays the whole page out again.
 * @param {string} search
 * @param {number} least
 * @param {number} most
 * @param {(width: number) => boolean} fits
 */
function largest(search, least, most, fits) {
  let low = 0;
  let high = Math.floor((most - least) / STEP);
  const last = Math.floor(((lastFound.get(search) ?? 0) - least) / STEP);
  const guesses = [last + 1, last];
  while (low < high) {
    const tried = guesses.find((guess) => low < guess && guess <= high) ?? Math.ceil((low + high) / 2);
    if (fits(least + tried * STEP)) low = tried;
    else high = tried - 1;
  }
  lastFound.set(search, least + low * STEP);
  return least + low * STEP;
}

/**
 * Scrolls the other players so that the one on turn is in sight.
 * @param {HTMLElement} page
 */
export function followTurn(page) {
  const far = page.querySelector(".crowded .far");
  const player = far?.querySelector(".to-act")?.closest("section");
  if (far && player) far.scrollTop += player.getBoundingClientRect().top - far.getBoundingClientRect().top;
}
