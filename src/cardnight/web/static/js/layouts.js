// Each family of games, and how it lies on the felt.

import { canastaLayout } from "./canasta/layout.js";
import { golfLayout } from "./golf/layout.js";
import { handLayout } from "./hand/layout.js";
import { solitaireLayout } from "./solitaire/layout.js";

/** @import { Controls, Layout } from "./types.js" */

/** @type {Record<string, (controls: Controls) => Layout>} */
export const LAYOUTS = {
  golf: golfLayout,
  canasta: canastaLayout,
  "hand-rummy": handLayout,
  solitaire: solitaireLayout,
};
