// The keypad for scores and sums. A phone's own number keys have no plus and no minus.

import { h } from "../dom.js";

const KEYS = ["7", "8", "9", "⌫", "4", "5", "6", "+", "1", "2", "3", "−", "0", "00", "Next"];
/** @type {Record<string, string>} */
const SPOKEN = { "⌫": "Delete", "+": "Plus", "−": "Minus", Next: "Next box" };

export const hasKeypad = matchMedia("(pointer: coarse)").matches;

/** The key of the box that was touched last. */
let chosen = "";

/** @returns {HTMLInputElement[]} */
const boxes = () => [...document.querySelectorAll("input")].filter((each) => each.inputMode === "none");

/** @param {string} key */
export const isChosen = (key) => key === chosen;

export function putKeypadAway() {
  chosen = "";
}

/** @param {() => void} redraw */
export function listenForBoxes(redraw) {
  document.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    chosen = (target.inputMode === "none" && target.dataset.key) || "";
    redraw();
    target.scrollIntoView({ block: "nearest" });
  });
}

/** @param {string} key */
function press(key) {
  const at = boxes().findIndex((each) => each.dataset.key === chosen);
  const box = boxes()[at];
  if (key === "Next" || !box) {
    putKeypadAway();
    return boxes()[at + 1]?.focus();
  }
  const before = "+−".includes(key) ? box.value.replace(/[-+]$/, "") : box.value;
  box.value = key === "⌫" ? before.slice(0, -1) : before + key.replace("−", "-");
  box.dispatchEvent(new Event("input", { bubbles: true }));
  box.scrollLeft = box.scrollWidth;
}

export function sumKeypad() {
  const keys = KEYS.map((key) =>
    h(
      "button",
      { class: "button", "data-repeats": "", "aria-label": SPOKEN[key], onTap: () => press(key) },
      key,
    ),
  );
  return chosen && h("div", { class: "keypad sums", role: "group", "aria-label": "Keypad" }, keys);
}
