// A flourish for what a player has worked towards: a closed book, the foot, a win.

import { card } from "../cards.js";
import { h, part } from "../dom.js";
import { isOn, slowness } from "../preferences.js";
import { isCalm } from "./animation.js";
import { flourish } from "./sounds.js";

const SHOWN_FOR = 2200; // milliseconds
const SHOWER = 26; // cards

/** @param {import("../types.js").Moment[]} moments */
export function mark(moments) {
  if (!moments.length) return;
  const ribbon = h("p", { class: "moment" }, moments.map(({ words }) => words).join(" "));
  document.querySelector(".moment")?.remove();
  part("#air").append(ribbon);
  setTimeout(() => ribbon.remove(), SHOWN_FOR * slowness());
  if (isOn("cardSounds")) flourish(false);
  for (const { place } of isCalm() ? [] : moments) {
    const transform = ["none", "scale(1.35) rotate(-6deg)", "scale(1.2) rotate(4deg)", "none"];
    const element = document.querySelector(`.felt [data-place="${place}"]`);
    (element?.closest(".plate") ?? element)?.animate({ transform }, { duration: 700, delay: 350 });
  }
}

/** Cards rain down the screen. */
export function celebrate() {
  if (isOn("cardSounds")) flourish(true);
  for (let each = 0; each < (isCalm() ? 0 : SHOWER); each += 1) {
    const falling = card("AKQJ"[each % 4] + "shcd"[(each >> 2) % 4]);
    falling.style.setProperty("--card", "max(40px, 6vmin)");
    part("#air").append(falling);
    const across = (100 * ((each * 7) % SHOWER)) / SHOWER;
    const transform = [
      `translate(${across}vw, -20vh)`,
      `translate(${across + 16 * Math.random() - 8}vw, 105vh) rotate(${720 * Math.random() - 360}deg)`,
    ];
    const fall = falling.animate(
      { transform, opacity: [1, 1] },
      { duration: 1700, delay: each * 45, easing: "ease-in" },
    );
    fall.onfinish = fall.oncancel = () => falling.remove();
  }
}
