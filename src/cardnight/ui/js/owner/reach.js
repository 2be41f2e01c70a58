// The owner's choice of who can reach the server, and the steps to a tunnel.

import { request } from "../api.js";
import { confirmed } from "../ask.js";
import { h } from "../dom.js";
import { choose, isOpening, problem, sharing, watchSharing } from "./sharing.js";

/** @import { Child } from "../dom.js" */
/** @import { Sharing } from "./sharing.js" */

const WIFI = ["This Wi-Fi", "For tablets and phones in this house."];
const TUNNELS = {
  cloudflare: [
    "Anywhere, tonight",
    "No account, and a new link each time. It downloads Cloudflare’s tunnel.",
  ],
  tailscale: ["Anywhere, every week", "The link stays the same. You set up a free Tailscale account, once."],
};

let isChanging = false;
let staysHere = false;

/** @type {(words: string[], isOn: boolean, onTap: () => unknown) => Element} */
function way([name, about], isOn, onTap) {
  const words = h("span", { class: "about" }, h("strong", {}, name), h("small", {}, about));
  return h(
    "button",
    { class: "button switch way", "data-key": name, "aria-pressed": String(isOn), onTap },
    words,
  );
}

/**
 * @param {Sharing} now
 * @param {() => unknown} [onChosen]
 */
export function ways(now, onChosen) {
  /** @type {(changes: object, closing: string[] | false) => () => Promise<unknown>} */
  const change = (changes, closing) => async () => {
    const consequence = "Anyone who is playing that way loses the connection. Their games are kept.";
    if (!closing || (await confirmed(`Close “${closing[0]}”?`, consequence, "Close it")))
      await choose(changes).then(onChosen);
  };
  const isUp = now.progress?.state === "ready";
  const tunnel = Object.entries(TUNNELS).find(([name]) => isUp && name === now.tunnel)?.[1] ?? false;
  return h(
    "div",
    { class: "stack tight", "data-key": "ways" },
    now.may_choose_wifi && way(WIFI, now.wifi, change({ wifi: !now.wifi }, now.wifi && WIFI)),
    now.may_choose_tunnel &&
      Object.entries(TUNNELS).map(([name, words]) =>
        way(words, now.tunnel === name, change({ tunnel: now.tunnel === name ? null : name }, tunnel)),
      ),
  );
}

/**
 * What is being waited for, if anything is.
 * @param {Sharing} now
 */
export function nextStep({ progress, lacks_wifi }) {
  const permit = () => request("/owner/sharing/permit", null, {}).catch(() => {});
  const link = { class: "button primary", href: progress?.link, target: "_blank", rel: "noreferrer" };
  const look = progress?.state === "failed" ? "alert" : "caution";
  return [
    problem && h("p", { class: "alert", role: "alert" }, problem),
    lacks_wifi && h("p", { class: "alert", role: "alert" }, "This computer is not on a home network."),
    progress &&
      progress.state !== "ready" &&
      h(
        "div",
        { class: "stack tight", "data-key": "step" },
        h("p", { class: look, role: "status" }, progress.text),
        progress.link && h("a", link, progress.label),
        progress.state === "needs-permission" &&
          h("button", { class: "button primary", onTap: permit }, "Give permission"),
      ),
  ];
}

/**
 * For the owner, a link is shown only once other devices can open it.
 * @param {() => void} redraw
 * @param {() => Child[]} showLink
 * @returns {Child[]}
 */
export function linkOnceReachable(redraw, showLink) {
  watchSharing(redraw);
  if (!sharing) return [];
  if (!(sharing.may_choose_wifi || sharing.may_choose_tunnel)) return showLink();
  /** @type {(changing: boolean, here?: boolean) => () => void} */
  const turnTo =
    (changing, here = false) =>
    () => {
      [isChanging, staysHere] = [changing, here];
      redraw();
    };
  /** @type {(label: string, onTap: () => void) => Element} */
  const button = (label, onTap) => h("button", { class: "button", "data-key": label, onTap }, label);
  const isClosed = !(sharing.address || sharing.wifi || sharing.tunnel);
  if (isChanging || (isClosed && !staysHere)) {
    return [
      h("p", {}, "Where are the others?"),
      ways(sharing, turnTo(false)),
      nextStep(sharing),
      button(isClosed ? "At this computer" : "Back", turnTo(false, isClosed)),
    ];
  }
  const isHomeOnly = sharing.address && sharing.address === sharing.wifi_address;
  return [
    nextStep(sharing),
    !isOpening() && [isHomeOnly && h("p", { class: "aside" }, "It works on this Wi-Fi only."), showLink()],
    button("Change who can join", turnTo(true)),
  ];
}
