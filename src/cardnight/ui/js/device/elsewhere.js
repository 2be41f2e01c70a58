// The page for whatever only a server has. It goes there as soon as the server answers.

import { base, here, site } from "../addresses.js";
import { sentenceOf } from "../api.js";
import { h, part } from "../dom.js";
import { playWithBots } from "../new-table.js";
import { recall } from "../storage.js";
import { askDevice } from "./client.js";
import { summaries } from "./database.js";

const BETWEEN_TRIES = 3000; // milliseconds

const { pathname, search, searchParams } = here();
const [, kind, id] = pathname.split("/");

async function waitForServer() {
  const answer = await fetch(`${base}healthz`, { signal: AbortSignal.timeout(BETWEEN_TRIES) }).catch(
    () => null,
  );
  if (answer?.ok) {
    // So that the page there, such as a group's standings, has what was played here.
    await askDevice("/sync", null, {}).catch(() => {});
    return location.replace(pathname + search + location.hash);
  }
  part("#not-answering").hidden = false;
  setTimeout(waitForServer, BETWEEN_TRIES);
}

async function offerInstead() {
  const last = kind === "t" && recall(`rules-at:${id}`);
  if (last) {
    const practise = h("button", { class: "button primary" }, `Practise ${last.rules.name}`);
    practise.addEventListener("click", () =>
      playWithBots({ rules: last.rules, players: last.players }).catch((error) => {
        Object.assign(part(".alert[role=alert]"), { textContent: sentenceOf(error), hidden: false });
      }),
    );
    part("#instead").prepend(practise);
  }
  const groupId = kind === "g" ? id : searchParams.get("group");
  const stored = await summaries();
  if (`evenings/${groupId}` in stored)
    part("#instead").prepend(
      h("a", { class: "button primary", href: `/g/${groupId}/desk` }, "The organiser’s desk"),
    );
  if (stored.library?.groups.some((/** @type {any} */ group) => group.id === groupId))
    part("#instead").prepend(
      h("a", { class: "button primary", href: `/pad?group=${groupId}` }, "Keep score"),
    );
}

if (site?.hasServer) {
  waitForServer();
  offerInstead();
}
