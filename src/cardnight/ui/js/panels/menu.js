// The menu.

import { isLasting, onDevice } from "../addresses.js";
import { h } from "../dom.js";
import { isHosting } from "../people.js";
import { button, callLink } from "../table/parts.js";
import { askToTakeOver, mayTakeOver } from "../table/seat-recovery.js";
import { editorLink } from "./differently.js";

/** @type {import("./panels.js").Panel} */
export function menuPanel(context) {
  const { panels, session, table } = context;
  /** @type {(label: string, name: string) => Element} */
  const entry = (label, name) => button(label, () => panels.open(name));
  return {
    title: "Menu",
    body: [
      callLink(table, "Join the video call", "primary"),
      entry("Our rules", "rules"),
      (table.seat !== null || isHosting(table)) && editorLink(table),
      entry("Who is here", "people"),
      entry("Invite someone", "invite"),
      table.view && entry(`Log of this ${table.round_word}`, "log"),
      table.view && table.settings.slow && entry("Since your last turn", "catch-up"),
      entry("My settings", "settings"),
      table.seat !== null && entry("My picture", "picture"),
      context.alerts.offered && table.seat !== null && entry("Alerts", "alerts"),
      entry("Play on another device", "own-link"),
      !onDevice && isLasting && entry("Add to the home screen", "home-screen"),
      isHosting(table) && entry("Host’s controls", "table"),
      (mayTakeOver(table) || table.you?.former_host) &&
        button("Take over as the host", () => askToTakeOver(context, session, table)),
      table.group && h("a", { class: "button", href: `/g/${table.group}` }, "The group’s page"),
      h("a", { class: "button", href: "/" }, "Home"),
    ],
  };
}
