// The prompts and buttons that games with melds share.

import { h } from "../dom.js";
import { button, primaryIf, say } from "../table/parts.js";

/** @import { Prompt } from "../types.js" */
/** @import { Arrangement } from "./arrangement.js" */
/** @import { Staging } from "./staging.js" */

/** @type {(staging: Staging, label?: string) => Element} */
export function meldButton(staging, label = "Meld") {
  return button(label, () => staging.meld(), primaryIf(staging.preview?.meld.lit));
}

/** @type {Record<string, string>} */
const SORTED_BY = { rising: "rank", falling: "rank", suits: "suit", sets: "sets" };

/**
 * Sorts the hand or, with cards chosen, moves them.
 * @param {Staging} staging
 * @param {Arrangement} arrangement
 * @param {string} [moveLook]
 */
export function arrangeButton({ chosen, controls }, arrangement, moveLook = "quiet") {
  const order = arrangement.nextOrder;
  const onTap = () => {
    if (chosen.length) arrangement.moving = true;
    else arrangement.sort(order);
    controls.redraw();
  };
  if (chosen.length) return button("Move", onTap, moveLook);
  const sorts = {
    class: "button quiet",
    "data-key": "sort",
    "aria-label": `Sort by ${SORTED_BY[order]}`,
    onTap,
  };
  return h("button", sorts, "Sort");
}

/** @type {(staging: Staging, arrangement: Arrangement) => Prompt} */
export function movingPrompt({ controls }, arrangement) {
  const cancel = () => {
    arrangement.moving = false;
    controls.redraw();
  };
  return {
    prompt: say("Where to?", "Tap the card whose place you want."),
    actions: button("Cancel", cancel),
  };
}

/** @param {Staging} staging */
export function discardButton(staging) {
  return button("Discard", () => staging.discard(), primaryIf(staging.mayDiscard));
}

/** @type {(staging: Staging, label: string) => Element} */
export function exampleButton(staging, label) {
  return button(label, () => staging.act((preview) => preview.example));
}

/**
 * What can be done with the chosen cards.
 * @param {Staging} staging
 * @param {string} [litMeld] How a meld that would take them is spoken of.
 */
export function whatToTap({ preview, mayDiscard }, litMeld = "a lit meld") {
  const isLit = Object.values(preview?.melds ?? {}).some(({ lit }) => lit);
  const ways = [preview?.meld.lit && "Meld", isLit && litMeld, mayDiscard && "Discard"].filter(Boolean);
  return ways.length ? `Tap ${ways.join(", or ")}.` : "Tap more cards, or tap one again to let it go.";
}

/**
 * While groups are set out.
 * @param {Staging} staging
 * @param {unknown} minimum The points that they need, if it is a number.
 * @param {Record<string, string>} [advice] By the verdict's code, or "ready": what is said in place of the usual.
 * @returns {Prompt}
 */
export function stagedPrompt(staging, minimum, advice = {}) {
  const { verdict, points } = staging;
  const needed = typeof minimum === "number" ? minimum : 0;
  const finish = staging.taking ? "Take it" : "Lay down";
  const meter = { class: "meter", vars: { filled: `${Math.round((100 * points) / needed)}%` } };
  const tooLow = verdict?.code === "opening-too-low" && points < needed;
  const usual = tooLow ? "Not enough to open yet. Tap more cards, then Add meld." : verdict?.message;
  const next = verdict?.legal
    ? `Ready. ${advice.ready ?? (staging.taking ? "Tap Take it, or add more cards first." : "Tap Lay down, or choose your discard.")}`
    : (advice[verdict?.code ?? ""] ?? usual);
  return {
    prompt: [needed > 0 && h("span", meter, `${points} of ${needed}`), next],
    actions: [
      button("Take back", () => staging.setOut(null)),
      meldButton(staging, "Add meld"),
      button(finish, () => staging.lay(), primaryIf(verdict?.legal)),
      !staging.taking &&
        button(
          "Lay and discard",
          () => staging.layAndDiscard(),
          primaryIf(verdict?.legal && staging.toThrow),
        ),
    ],
  };
}
