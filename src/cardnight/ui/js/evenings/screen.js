// The big screen: it follows the evening, in the largest type at which everything fits.

import { part } from "../dom.js";
import { follow } from "./follow.js";

const [SMALLEST, LARGEST] = [12, 60]; // pixels
const A_SCREEN_FOR_A_ROOM = 900; // pixels across. A narrower one scrolls.

function fit() {
  const page = document.documentElement;
  page.style.removeProperty("--text-root");
  for (let size = LARGEST; innerWidth >= A_SCREEN_FOR_A_ROOM && size >= SMALLEST; size -= 1) {
    page.style.setProperty("--text-root", `${size}px`);
    if (page.scrollHeight <= innerHeight && page.scrollWidth <= innerWidth) return;
  }
}

addEventListener("resize", fit);
fit();
follow(part("#screen"), fit);
navigator.wakeLock?.request("screen").catch(() => {});
