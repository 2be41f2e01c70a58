// What each player sets for their own eyes, ears and hands. It is kept on their device.

import { keep, recall } from "./storage.js";

/** @typedef {{label: string, help?: string, usual: string, choices: Record<string, string>}} Preference */

const SWITCH = { off: "Off", on: "On" };

/** @type {Record<string, string>} */
const HUES = { green: "153", blue: "214", wine: "350", plum: "280" };

/** @param {string} query */
const asTheDeviceSays = (query) => (matchMedia(query).matches ? "on" : "off");

/** @satisfies {Record<string, Preference>} */
export const PREFERENCES = {
  cardSize: {
    label: "Card size",
    help: "Your own cards grow as far as the screen allows, and the others make room.",
    usual: "normal",
    choices: { smaller: "Smaller", normal: "Normal", larger: "Larger", largest: "Largest" },
  },
  fourColours: {
    label: "Four-colour deck",
    help: "Diamonds are blue, and clubs are green.",
    usual: "off",
    choices: SWITCH,
  },
  highContrast: {
    label: "High contrast",
    usual: asTheDeviceSays("(prefers-contrast: more)"),
    choices: SWITCH,
  },
  felt: {
    label: "Felt",
    usual: "green",
    choices: { green: "Green", blue: "Blue", wine: "Wine", plum: "Plum" },
  },
  backs: {
    label: "Card backs",
    usual: "blue",
    choices: { blue: "Blue", wine: "Red", green: "Green", plum: "Plum" },
  },
  handOrder: {
    label: "Order of your hand",
    usual: "rising",
    choices: { rising: "Low to high", falling: "High to low", suits: "By suit", sets: "Sets first" },
  },
  sound: { label: "Chime on your turn", usual: "on", choices: SWITCH },
  cardSounds: { label: "Card sounds", usual: "on", choices: SWITCH },
  wholeRank: {
    label: "A tap takes the whole rank",
    help: "In games that collect ranks. A second tap leaves just the one card.",
    usual: "on",
    choices: SWITCH,
  },
  pace: {
    label: "Pace",
    help: "Bots play at the slowest pace at the table. At Quick they do not wait for you to undo.",
    usual: "normal",
    choices: { relaxed: "Relaxed", normal: "Normal", quick: "Quick" },
  },
  askFirst: {
    label: "Ask before I throw a good card",
    help: "A wild, or a card that I could add to a meld.",
    usual: "on",
    choices: SWITCH,
  },
  secondTap: {
    label: "Second tap",
    help: "Every move that cannot be undone, or that ends your turn, waits for a second tap.",
    usual: "off",
    choices: SWITCH,
  },
};

/** @typedef {keyof typeof PREFERENCES} Name */

/** @type {Record<string, string>} */
const chosen = recall("preferences") ?? {};

/** @param {Name} name */
export function isChosen(name) {
  return chosen[name] in PREFERENCES[name].choices;
}

/** @param {Name} name */
export function preferred(name) {
  return isChosen(name) ? chosen[name] : PREFERENCES[name].usual;
}

/** @param {Name} name */
export function isOn(name) {
  return preferred(name) === "on";
}

/**
 * @param {Name} name
 * @param {string} value
 */
export function prefer(name, value) {
  chosen[name] = value;
  keep("preferences", chosen);
  applyColours();
}

export function applyColours() {
  document.documentElement.classList.toggle("four-colours", isOn("fourColours"));
  document.documentElement.classList.toggle("high-contrast", isOn("highContrast"));
  document.documentElement.style.setProperty("--felt-hue", HUES[preferred("felt")]);
  document.documentElement.style.setProperty("--back-hue", HUES[preferred("backs")]);
}

/** The size of the player's own cards, beside the size at which everything fits. */
export function cardScale() {
  return { smaller: 0.8, larger: 1.25, largest: 1.5 }[preferred("cardSize")] ?? 1;
}

/** How long cards glide and news stays, beside the usual. */
export function slowness() {
  return { relaxed: 1.6, quick: 0.7 }[preferred("pace")] ?? 1;
}
