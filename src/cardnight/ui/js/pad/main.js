// A score pad's page: it chooses the screen, and asks the server for news.

import { onDevice } from "../addresses.js";
import { sentenceOf } from "../api.js";
import { needsServer } from "../device/hand-over.js";
import { h, part } from "../dom.js";
import { shareBox } from "../panels/links.js";
import { applyColours } from "../preferences.js";
import { siteForOthers } from "../share-link.js";
import { button } from "../table/parts.js";
import { go, inAddress } from "./address.js";
import { entryScreen } from "./entry.js";
import { forgetSlot } from "./grid.js";
import { draw, listen } from "./input.js";
import { isPassing, Pad, TROUBLES } from "./pad.js";
import { roundScreen } from "./round.js";
import { scoresScreen } from "./scores.js";
import { listenForBoxes, putKeypadAway } from "./sums.js";

/** @import { Child } from "../dom.js" */
/** @import { LoadedPad } from "./pad.js" */

const BETWEEN_LOOKS = 2000; // milliseconds

const root = part("#pad");
const pad = new Pad(JSON.parse(root.dataset.heading ?? ""), redraw);
let refusal = "";
/** @type {string | null} A scorer's token that is not checked yet. A tap may take it out of the address. */
let offered = null;

/** For an organiser, who may write on the pad without its token. */
function takeScreen() {
  const about =
    "As an organiser you can write on this pad already. If you take the scoring, the phone that keeps it only follows, and you get a new link to hand on.";
  return {
    main: h(
      "section",
      { class: "paper card-of" },
      h("p", {}, about),
      button("Take the scoring", () => pad.takeScoring(), "primary"),
    ),
  };
}

/** @param {boolean} toScorer */
function shareScreen(toScorer) {
  const { site, id } = pad.heading;
  if (onDevice) return { main: h("section", { class: "paper card-of" }, needsServer("pad", id, redraw)) };
  const link = `${siteForOthers(site)}/pad/${id}${toScorer ? `#scorer=${pad.token}` : ""}`;
  const about = toScorer
    ? "Whoever opens this link can write on the pad, as you can."
    : "Anyone can follow the scores with this link, or by pointing a camera at the code. They cannot change them.";
  const parts = shareBox({ site, redraw }, link, toScorer ? "The scorer’s link" : "The link to follow");
  return {
    main: [
      h("section", { class: "paper card-of sharing" }, h("p", {}, about), parts),
      pad.scorer && !toScorer && button("Let someone else keep score", () => go("hand-over"), "quiet"),
      toScorer &&
        pad.scorer?.organiser &&
        button("Stop this link, and make a new one", () => pad.takeScoring(), "quiet"),
    ],
  };
}

function passOnScreen() {
  const { site, id } = pad.heading;
  if (onDevice) return shareScreen(true);
  const link = `${siteForOthers(site)}/pad/${id}#scorer=${pad.token}&takes-over`;
  const about =
    "Point the other phone’s camera at this code. That phone then keeps the score, and this one follows.";
  const parts = shareBox({ site, redraw }, link, "The link for the next scorer");
  return { main: h("section", { class: "paper card-of sharing" }, h("p", {}, about), parts) };
}

/**
 * @param {LoadedPad} pad
 * @returns {{title?: string, main: Child, dock?: Child}} The scores themselves have no title.
 */
function screen(pad) {
  const [typing, reading] = ["score", "round"].map((name) => Math.floor(Number(inAddress(name))));
  const { word } = pad.heading;
  if (pad.drafts[typing] || (pad.scorer && typing >= 1 && typing <= pad.upcoming))
    return { title: `${word} ${typing}`, ...entryScreen(pad, typing) };
  if (pad.scores.rounds[reading - 1]) return { title: `${word} ${reading}`, ...roundScreen(pad, reading) };
  if (inAddress("share") !== null) return { title: "Follow the scores", ...shareScreen(false) };
  if (pad.scorer && inAddress("hand-over") !== null)
    return { title: "The scorer’s link", ...(pad.token ? shareScreen(true) : takeScreen()) };
  if (pad.token && inAddress("pass-on") !== null) return { title: "Hand on the scoring", ...passOnScreen() };
  return scoresScreen(pad);
}

function warning() {
  const trouble = TROUBLES[pad.trouble] ?? pad.trouble;
  if (!trouble || pad.isGone) return refusal || trouble;
  if (!pad.token && !pad.scorer) return `${trouble} These scores may be behind.`;
  return `${trouble} What you type is kept ${pad.isKept ? "on this device" : "while this page stays open"}.`;
}

function redraw() {
  const { title, main, dock } = pad.isLoaded() ? screen(pad) : { main: null, title: "", dock: null };
  const rail = h(
    "nav",
    { class: "rail", "aria-label": "Pages" },
    h("a", { class: "button quiet", href: title ? "#" : "/" }, title ? "Scores" : "Home"),
    h("h1", { class: "pad-title", tabindex: -1 }, h("span", {}, title || pad.heading.name)),
    !title && h("a", { class: "button quiet", href: "#share" }, "Share"),
  );
  const alert = warning() && h("p", { class: "alert link-down" }, warning());
  draw(root, [
    rail,
    h("div", { role: "alert", "data-key": "warning" }, alert),
    h("main", { class: "pad", tabindex: 0, "data-key": `${title} ${inAddress("score")}` }, main),
    dock && h("footer", { class: "pad-dock" }, dock),
  ]);
}

/** @param {() => unknown} action */
async function perform(action) {
  refusal = "";
  try {
    const done = action();
    redraw();
    await done;
  } catch (error) {
    refusal = sentenceOf(error);
  }
  redraw();
}

/** The scorer's link. Its token leaves the address once it is kept, so that a copied address only follows. */
async function arrive() {
  offered = inAddress("scorer") ?? offered;
  if (!offered || (offered === pad.token && !pad.isKept)) return;
  try {
    await pad.adopt(offered);
    if (pad.isKept && inAddress("takes-over") !== null) await pad.takeScoring();
  } catch (error) {
    if (isPassing(error)) return;
    refusal = "That scorer’s link is not whole, or has been replaced, so it only follows the scores.";
  }
  offered = null;
  if (pad.isKept && inAddress("scorer")) history.replaceState(null, "", location.pathname + location.search);
}

async function look() {
  if (!document.hidden || !pad.scores) {
    await arrive();
    await pad.refresh();
    // It has gone on at the server.
    if (onDevice && pad.isGone) location.reload();
    // The organiser has changed who sits here. What is typed outlasts a reload.
    if (pad.isKept && pad.scores && String(pad.scores.sides) !== String(pad.heading.sides)) {
      for (const draft of Object.values(pad.drafts)) draft.problem = undefined;
      pad.keep();
      location.reload();
    }
    if (!pad.review) pad.askForReview(Number(inAddress("score")));
  }
  setTimeout(look, BETWEEN_LOOKS);
}

addEventListener("hashchange", () => {
  pad.review = null;
  refusal = "";
  forgetSlot();
  putKeypadAway();
  pad.askForReview(Number(inAddress("score")));
  redraw();
  part("h1").focus();
});
// Another tab of this browser has typed something.
addEventListener("storage", () => perform(() => pad.recall()));
document.addEventListener("visibilitychange", () => pad.refresh());
document.addEventListener("keydown", ({ key, target }) => {
  if (key !== "Enter" || !(target instanceof HTMLInputElement)) return;
  const inputs = [...root.querySelectorAll("input")];
  (inputs[inputs.indexOf(target) + 1] ?? root.querySelector("[data-key=save]"))?.focus();
});
listen(perform);
listenForBoxes(redraw);
applyColours();
redraw();
look();
