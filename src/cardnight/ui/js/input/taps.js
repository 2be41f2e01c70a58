// Hands each tap and each form to its element. It drops the second half of a double tap, and holds a tap that
// comes while a move is out until that has been answered.

import { handlers } from "../dom.js";
import { preferred } from "../preferences.js";

// In milliseconds. An unsteady double tap is slow, but so long a wait would hinder what is meant to be repeated.
const DOUBLE_TAP = 850;
const QUICK_DOUBLE_TAP = 450;
const LOOK_AGAIN = 20;
const SAME_PLACE = 30; // pixels

/** @typedef {(element: Element, event: MouseEvent) => void} Tap */

/**
 * @param {(action: () => unknown, element?: Element) => void} perform
 * @param {() => "ready" | "busy" | "stuck"} [state] Of the table. Once it is stuck, the page says why.
 * @returns {Tap} For a touch that wandered too far for the browser to call it a tap.
 */
export function listenForTaps(perform, state = () => "ready") {
  /** @type {{time: number, x: number, y: number, element: Element} | null} */
  let last = null;
  /** @type {Element[]} */
  const held = [];

  /** @param {Element} element */
  function act(element) {
    const onTap = handlers.get(element)?.onTap;
    if (onTap) perform(onTap, element);
  }

  /** One at a time, since each may send a move of its own. A button that has gone meanwhile is spared. */
  function release() {
    if (state() === "stuck") held.length = 0;
    const next = state() === "ready" ? held.shift() : null;
    if (next?.isConnected) act(next);
    if (held.length) setTimeout(release, LOOK_AGAIN);
  }

  /** @type {Tap} */
  function tap(element, event) {
    const now = { time: event.timeStamp, x: event.clientX, y: event.clientY, element };
    /** @param {string} name */
    const both = (name) => [last?.element, element].every((each) => each?.hasAttribute(name));
    const [bothChoose, again] = [both("aria-pressed"), element === last?.element];
    const repeats = bothChoose || both("data-repeats");
    // A click's `detail` is 0 for the keyboard, which has no double tap.
    if (last && (event.detail || event.type !== "click")) {
      // The first tap may have put another button under the finger. Neighbours in a hand are the
      // exception: they are close together, and choosing them quickly is meant.
      const near = Math.hypot(now.x - last.x, now.y - last.y) < SAME_PLACE;
      const brisk = repeats || preferred("pace") === "quick";
      const soon = now.time - last.time < (brisk ? QUICK_DOUBLE_TAP : DOUBLE_TAP);
      if (soon && (again || (near && !bothChoose))) return;
    }
    last = now;
    const waits = held.length > 0 || (state() === "busy" && !element.hasAttribute("aria-pressed"));
    if (!waits || !element.closest(".felt, .dock, .undo")) return act(element);
    // Tapping the same thing again before it has answered is impatience.
    if ((repeats || !again) && held.push(element) === 1) setTimeout(release, LOOK_AGAIN);
  }

  document.addEventListener("click", (event) => {
    const element = event.target instanceof Element ? event.target.closest("button") : null;
    if (element) tap(element, event);
  });

  document.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const onSubmit = handlers.get(form)?.onSubmit;
    const fields = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
    if (onSubmit) perform(() => onSubmit(fields, form));
  });
  return tap;
}
