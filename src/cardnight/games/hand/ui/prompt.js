// The line that says what to do in Hand, and the buttons beside it.

import { named } from "../../../ui/js/cards.js";
import {
  arrangeButton,
  discardButton,
  exampleButton,
  meldButton,
  movingPrompt,
  stagedPrompt,
  whatToTap,
} from "../../../ui/js/melds/prompt.js";
import { isOffered } from "../../../ui/js/moves.js";
import { button, primaryIf, say } from "../../../ui/js/table/parts.js";
import { nameOf, yourTurn } from "../../../ui/js/words.js";
import { standsFor } from "./melds.js";

/** @import { Staging } from "../../../ui/js/melds/staging.js" */
/** @import { Prompt } from "../../../ui/js/types.js" */
/** @import { Arrangement } from "../../../ui/js/melds/arrangement.js" */

/** @type {(staging: Staging, arrangement: Arrangement) => Prompt} */
export function prompt(staging, arrangement) {
  const { table } = staging;
  const { minimum } = table.facts.seats[table.seat ?? 0];
  if (arrangement.moving) return movingPrompt(staging, arrangement);
  if (staging.staged) return stagedPrompt(staging, minimum, advice(staging));
  const arranging = arrangeButton(staging, arrangement);
  if (!table.offers.length)
    return {
      prompt: `${nameOf(table, table.view.turn)} is playing.`,
      actions: table.seat !== null && arranging,
    };
  const turn = (staging.drawing ? drawing : playing)(staging, minimum === null);
  return { ...turn, actions: [arranging, turn.actions] };
}

/** @type {(staging: Staging, opened: boolean) => Prompt} */
function drawing(staging, opened) {
  const { table } = staging;
  const mayTake = isOffered(table, "take");
  const draw = table.facts.draw_ends_round
    ? "The stock has run out, so drawing ends the round"
    : "Draw a card";
  const take = mayTake ? `, or take ${named(staging.top)}${opened ? "" : " and open"}` : "";
  return {
    prompt: say(yourTurn(table), `${draw}${take}.`),
    actions: [
      button("Draw", () => staging.draw(), "primary"),
      button("Take", () => staging.take(), primaryIf(mayTake)),
    ],
  };
}

/** @type {(staging: Staging, opened: boolean) => Prompt} */
function playing(staging, opened) {
  const { table } = staging;
  if (!opened && !staging.chosen.length && isOffered(table, "meld")) {
    const actions = [exampleButton(staging, "Show me"), discardButton(staging)];
    return { prompt: say("You can open.", "Tap cards to meld, or one to discard."), actions };
  }
  const actions = [!table.view.first_turn && meldButton(staging), discardButton(staging)];
  return { prompt: say(yourTurn(table), whatNow(staging, opened)), actions };
}

/** @type {(staging: Staging, opened: boolean) => string} */
function whatNow(staging, opened) {
  if (staging.table.view.first_turn) return "You start, with the extra card. Discard one.";
  if (staging.hand.length === 1) return "Discard your last card to go out.";
  if (!staging.chosen.length)
    return opened ? "Tap cards to meld or add, or one to discard." : "Tap a card to discard.";
  const frees = Object.values(staging.preview?.melds ?? {}).some(
    ({ lit, play }) => lit && play?.verb === "swap",
  );
  return whatToTap(staging, frees ? "a lit meld to free its joker" : undefined);
}

/**
 * For verdicts that only mean that the player has not finished.
 * @type {(staging: Staging) => Record<string, string>}
 */
function advice({ groups }) {
  const open = groups.filter(({ other }) => other).pop();
  const joker = open && `The joker is ${standsFor(open)}. Tap the outline to move it.`;
  return {
    "meld-too-short": "Not a meld yet. Tap more cards, then these.",
    "take-needs-meld": "Tap the cards that go with the discard, then tap it.",
    ...(joker && { ready: joker, "opening-too-low": joker }),
  };
}
