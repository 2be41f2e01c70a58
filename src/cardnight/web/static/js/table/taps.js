// Hands each tap to its element, and drops the second half of a double tap.

import { tapHandlers } from "../dom.js";

// In milliseconds. An unsteady double tap is slow, but so long a wait would hinder choosing a card again.
const DOUBLE_TAP = 850;
const DOUBLE_TAP_ON_A_CARD = 450;
const SAME_PLACE = 30; // pixels

/**
 * @param {Element} page
 * @param {() => void} beforeEach
 */
export function listenForTaps(page, beforeEach) {
  /** @type {{time: number, x: number, y: number, element: Element} | null} */
  let last = null;
  page.addEventListener("click", (event) => {
    const element = event.target instanceof Element ? event.target.closest("button") : null;
    const onTap = element && tapHandlers.get(element);
    if (!element || !onTap || !(event instanceof MouseEvent)) return;
    const tap = { time: event.timeStamp, x: event.clientX, y: event.clientY, element };
    // `detail` is 0 for the keyboard, which has no double tap.
    if (last && event.detail) {
      // The first tap may have put another button under the finger. Neighbours in a hand are the
      // exception: they are close together, and choosing them quickly is meant.
      const near = Math.hypot(tap.x - last.x, tap.y - last.y) < SAME_PLACE;
      const bothChoose = [last.element, element].every((each) => each.hasAttribute("aria-pressed"));
      const soon = tap.time - last.time < (bothChoose ? DOUBLE_TAP_ON_A_CARD : DOUBLE_TAP);
      if (soon && (element === last.element || (near && !bothChoose))) return;
    }
    last = tap;
    beforeEach();
    onTap();
  });
}
