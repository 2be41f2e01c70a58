// Why a request was not carried out.

import { onDevice } from "./addresses.js";

export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {number} [retryAfter] Seconds.
   */
  constructor(code, message, retryAfter = 0) {
    super(message);
    this.code = code;
    this.retryAfter = retryAfter;
    /** @type {import("./types.js").Move | undefined} The move that the rules refused. */
    this.move = undefined;
  }
}

export const CANNOT_SAVE = onDevice ? "This device has no room to save." : "The server cannot save just now.";
