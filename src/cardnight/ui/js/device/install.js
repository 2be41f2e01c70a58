// On every page of a site that can run on the device: keeps the app there, and keeps the server's copies current.

import { base, here, onDevice, site } from "../addresses.js";
import { keep, recall } from "../storage.js";
import { askDevice } from "./client.js";
import { summaries } from "./database.js";

const READY = "device-ready";
const path = here().pathname;
const playing = /^\/(t|pad)\/([\w-]+)$/.exec(path);

/** Whether the service worker has all of this very version. */
async function keepApp() {
  const registration = await navigator.serviceWorker.register(`${base}service-worker.js`);
  if (path === "/" && registration.waiting) {
    // A page from the old version's cache would lose its files.
    if (onDevice) navigator.serviceWorker.oncontrollerchange = () => location.reload();
    registration.waiting.postMessage("take over");
  }
  await navigator.serviceWorker.ready;
  const cache = `cardnight ${base} ${site?.version}`;
  return !registration.installing && !registration.waiting && (await caches.has(cache));
}

/** Python starts only if there is something to copy. */
async function sync() {
  const stored = await summaries();
  const open = playing && `${playing[1] === "t" ? "tables" : "pads"}/${playing[2]}`;
  // Nothing is to slow a table with other people.
  if (open && !(open in stored)) return;
  const headers = { "Content-Type": "application/json" };
  const listed = await fetch(`${base}api/device/library`, {
    method: "POST",
    headers,
    body: '{"changes":[]}',
  });
  const isStale = (await listed.json()).stamp !== stored.library?.stamp;
  if (isStale) await askDevice("/sync", null, { also: "library" });
  if (open || Object.values(stored).some(({ uncopied }) => uncopied))
    await askDevice("/sync", null, { also: open ?? "" });
}

const isReady = () => recall(READY)?.version === site?.version;

async function install() {
  const isKept = await keepApp();
  if (isKept && !isReady() && !playing) {
    // The first start is slow, and shows whether this browser can do it at all.
    await askDevice("/healthz", null);
    keep(READY, { version: site?.version });
  }
  if (site?.hasServer && (onDevice || (isKept && isReady()))) await sync();
  return isKept && isReady();
}

const wasReady = isReady();
// Without HTTPS there is no service worker, and the server does everything.
export const installed = install().catch(() => false);
installed.then((ready) => {
  document.documentElement.dataset.installed = String(ready);
});

/** Whether a game may be started here, with the server's latest rules. It never waits for a download. */
export async function canPlayOnDevice() {
  return (wasReady || isReady()) && installed;
}

if (onDevice && playing) navigator.storage?.persist?.();
