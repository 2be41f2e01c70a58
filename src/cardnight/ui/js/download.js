// Saving a file that the page has made.

import { h } from "./dom.js";

/**
 * @param {string} name
 * @param {string | Blob} contents A text is JSON.
 */
export function saveFile(name, contents) {
  const href = URL.createObjectURL(
    contents instanceof Blob ? contents : new Blob([contents], { type: "application/json" }),
  );
  /** @type {HTMLElement} */ (h("a", { href, download: name })).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
