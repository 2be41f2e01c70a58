// Animates cards from place to place. The view says what is drawn; events say what moves.
// `data-from` stands in for a place that is not drawn.
// A place with `data-dealt` is dealt to, and a card at one with `data-turns` can be turned over where it lies.

import { card, HIDDEN } from "../cards.js";
import { part } from "../dom.js";
import { slowness } from "../preferences.js";

/** @import { Transfer } from "../types.js" */

const FLIGHT = 380; // milliseconds
const NEXT_TRANSFER = 170;
const NEXT_CARD = 55;
const MOST_CARDS = 13; // of one transfer
const EASING = "cubic-bezier(.3, .1, .2, 1)";

const calm = matchMedia("(prefers-reduced-motion: reduce)");

export function isCalm() {
  return calm.matches;
}

/** @typedef {{element: Element, name: string, place: string, box: DOMRect, chosen: boolean, setOut: boolean}} Lying */

/** @param {Element} page */
function cardsOn(page) {
  const drawn = [...page.querySelectorAll("[data-place] [data-card]")];
  return drawn
    .filter((element) => element.getClientRects().length)
    .map((element) => ({
      element,
      name: element.getAttribute("data-card") ?? "",
      place: element.closest("[data-place]")?.getAttribute("data-place") ?? "",
      box: element.getBoundingClientRect(),
      setOut: Boolean(element.closest(".staged")),
      chosen: Boolean(element.closest(".staged, [aria-pressed=true]")),
    }));
}

/**
 * Call it before the page changes, and call what it returns afterwards.
 * @param {Element} page
 * @returns {(transfers: Transfer[], dealing: boolean) => void}
 */
export function prepareAnimation(page) {
  if (calm.matches) return () => {};
  const before = cardsOn(page);
  const slidFrom = new Map(
    [...page.querySelectorAll("[data-slides]")].map((each) => [each, restingPlace(each)]),
  );
  return (transfers, dealing) => {
    const after = cardsOn(page);
    if (dealing) return deal(page, after);
    const was = new Map(before.map((lying) => [lying.element, lying.name]));
    transfers.forEach((transfer, index) => {
      if (transfer.source !== transfer.target) carry(page, transfer, before, after, index * NEXT_TRANSFER);
    });
    // Those that were flown to have been taken off the list.
    for (const { element, name } of after) {
      const old = was.get(element);
      if (element.closest("[data-turns]") && old && (old === HIDDEN) !== (name === HIDDEN)) turnOver(element);
    }
    for (const [element, from] of slidFrom)
      if (element.isConnected) slide(element, from, restingPlace(element));
  };
}

/**
 * Where an element lies, leaving out a slide that is under way.
 * @param {Element} element
 */
function restingPlace(element) {
  const { offsetLeft, offsetTop } = /** @type {HTMLElement} */ (element);
  return { x: offsetLeft, y: offsetTop };
}

/**
 * Takes the best match for a card off a list: a chosen one, else the last.
 * @param {Lying[]} cards
 * @param {string} place
 * @param {string} name
 */
function pick(cards, place, name) {
  const alike = cards.filter((lying) => lying.place === place && lying.name === name).reverse();
  const found = alike.find((lying) => lying.chosen) ?? alike[0];
  if (found) cards.splice(cards.indexOf(found), 1);
  return found;
}

/**
 * For a card that is not drawn by itself there, such as one in a book or in another player's hand.
 * @param {Element} page
 * @param {string} place
 */
function boxOf(page, place) {
  const element =
    page.querySelector(`[data-place="${place}"]`) ?? page.querySelector(`[data-from="${place}"]`);
  const box = element?.querySelector(".card")?.getBoundingClientRect();
  if (box?.width) return box;
  const whole = element?.getBoundingClientRect();
  return whole && new DOMRect(whole.x, whole.y, Math.min(whole.width, whole.height), whole.height);
}

/**
 * @param {Element} page
 * @param {Transfer} transfer
 * @param {Lying[]} before
 * @param {Lying[]} after
 * @param {number} delay
 */
function carry(page, { source, target, cards }, before, after, delay) {
  cards.slice(0, MOST_CARDS).forEach((name, index) => {
    // The top discard of a take has been set out with the hand's cards.
    const setOut = source === "discards" && before.find((each) => each.setOut && each.name === name);
    const leaving =
      setOut && target.startsWith("meld") ? pick(before, setOut.place, name) : pick(before, source, name);
    const from = leaving?.box ?? boxOf(page, source);
    const mayLandFaceDown = page.querySelector(`[data-place="${target}"][data-turns]`);
    const landing = pick(after, target, name) ?? (mayLandFaceDown && pick(after, target, HIDDEN));
    const to = landing ? landing.box : boxOf(page, target);
    // A plate's little card stands for a whole hand, and must not blink.
    const covers = landing && !landing.element.closest(".plate") ? landing.element : undefined;
    if (from && to)
      fly(name, from, to, { delay: delay + index * NEXT_CARD, landing: covers, waits: !!leaving });
  });
}

/**
 * @param {Element} page
 * @param {Lying[]} cards
 */
function deal(page, cards) {
  const stock = boxOf(page, "stock");
  const dealt = cards.filter(({ element }) => element.closest("[data-dealt]"));
  if (!stock) return;
  dealt.forEach(({ element, box }, index) => {
    fly(HIDDEN, stock, box, { delay: (index * 600) / dealt.length, landing: element });
  });
}

/**
 * @param {string} name
 * @param {DOMRect} from
 * @param {DOMRect} to
 * @param {object} options
 * @param {number} options.delay
 * @param {Element} [options.landing] The card as it will lie, which stays out of sight until this one arrives.
 * @param {boolean} [options.waits] Whether it shows where it lay until its flight begins.
 */
function fly(name, from, to, { delay, landing, waits }) {
  const width = Math.max(from.width, to.width);
  const flying = card(name, { wild: landing?.classList.contains("wild") });
  flying.style.setProperty("--card", `${width}px`);
  part("#air").append(flying);
  /** @param {DOMRect} box */
  const at = (box) => ({
    opacity: 1,
    transform: `translate(${box.x}px, ${box.y}px) scale(${box.width / width})`,
  });
  const flight = flying.animate([at(from), at(to)], {
    duration: FLIGHT * slowness(),
    delay,
    easing: EASING,
    fill: waits ? "backwards" : "none",
  });
  flight.onfinish = flight.oncancel = () => flying.remove();
  // Its marks wait with it.
  const whole = landing?.closest(".hand button:not(.stacked), [data-turns]") ?? landing;
  for (const hidden of [whole, landing?.closest(".meld")?.querySelector(".badge")]) {
    hidden?.animate({ opacity: [0, 0] }, delay + FLIGHT * slowness());
  }
}

/** @param {Element} element */
function turnOver(element) {
  element.animate({ transform: ["scale(0, 1.1)", "none"] }, { duration: 260, easing: "ease-out" });
}

/**
 * @param {Element} element
 * @param {{x: number, y: number}} from
 * @param {{x: number, y: number}} to
 */
function slide(element, from, to) {
  if (from.x === to.x && from.y === to.y) return;
  const transform = [`translate(${from.x - to.x}px, ${from.y - to.y}px)`, "none"];
  element.animate({ transform }, { duration: 220, easing: EASING });
}
