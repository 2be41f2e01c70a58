// What the scores' screen says above the scores: who may write, whether the pad counts, and what has been lost.

import { h } from "../dom.js";
import { button } from "../table/parts.js";

/** @import { Child } from "../dom.js" */
/** @import { LoadedPad } from "./pad.js" */

const NOT_COUNTED = {
  replaced: "This pad does not count: the group has been given another result for its game.",
  spare: "This pad does not count: its table’s score is kept elsewhere.",
  deleted: "This pad does not count: its game has been taken out of the group’s history.",
};

/** @type {(key: string, text: string, buttons?: Child) => Element} */
const notice = (key, text, buttons) =>
  h(
    "div",
    { class: "paper card-of notice", role: "alert", "data-key": key },
    h("p", {}, text),
    buttons && h("div", { class: "buttons more" }, buttons),
  );

/** @param {LoadedPad} pad */
export function notices(pad) {
  const { status } = pad.scores;
  const { scorer, news } = pad;
  if (pad.isGone) {
    const text = "The server may have been restored from a backup. This is what this device last saw.";
    return notice("gone", text, scorer && button("Put it on a new pad", () => pad.startAgain(), "primary"));
  }
  const dismiss = button("OK", () => pad.dismissNews());
  const saveLost = pad.lost.length > 0 && button("Put the lost scores back", () => pad.saveLost(), "primary");
  const restored = "The server has been restored from a backup. These are the scores that it has.";
  const mayCount = scorer && (scorer.organiser || status === "replaced");
  return [
    news === "restored" && notice("restored", restored, [dismiss, saveLost]),
    news === "moved" &&
      notice("moved", "Someone has moved the scoring to another phone. This one follows it.", dismiss),
    status !== "counts" &&
      notice(
        "status",
        `${NOT_COUNTED[status]}${scorer && !mayCount ? " An organiser can change that." : ""}`,
        mayCount && button("Make this pad count", () => pad.count()),
      ),
  ];
}
