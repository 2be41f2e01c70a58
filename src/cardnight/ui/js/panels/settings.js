// Each player's own settings.

import { card, HIDDEN } from "../cards.js";
import { h } from "../dom.js";
import { cardScale, PREFERENCES, prefer, preferred } from "../preferences.js";
import { chime } from "../table/sounds.js";
import { choices } from "./controls.js";

/** @import { Name, Preference } from "../preferences.js" */

const SAMPLES = ["Kc", "7d", "Qh", HIDDEN];

/** @type {import("./panels.js").Panel} */
export function settingsPanel({ device, panels, redraw }) {
  /** @type {(name: Name, value: string) => void} */
  const choose = (name, value) => {
    prefer(name, value);
    if (name === "sound" && value === "on") chime();
    if (name === "pace")
      panels.run(() => Promise.all(device.sessions.map((each) => each.command("pace", { pace: value }))));
    redraw();
  };
  const entries = /** @type {[Name, Preference][]} */ (Object.entries(PREFERENCES));
  return {
    title: "My settings",
    body: [
      h(
        "div",
        { class: "samples bar centred", vars: { card: `${48 * cardScale()}px` } },
        SAMPLES.map((name) => card(name)),
      ),
      entries.map(([name, each]) =>
        choices(each.label, each.choices, preferred(name), (value) => choose(name, value), each.help),
      ),
    ],
  };
}
