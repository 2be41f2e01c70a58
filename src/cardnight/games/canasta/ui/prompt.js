// The line that says whose turn it is in the Canasta family, and the buttons beside it.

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
import { counted, figure, nameOf, namesOf, yourTurn } from "../../../ui/js/words.js";
import { suitsToPick } from "./hand.js";
import { nameMove } from "./words.js";

/** @import { Arrangement } from "../../../ui/js/melds/arrangement.js" */
/** @import { Staging } from "../../../ui/js/melds/staging.js" */
/** @import { Prompt } from "../../../ui/js/types.js" */
/** @import { CanastaTable } from "./types.js" */

const BINDING = {
  both: "Your answer is binding.",
  no: "A no is binding.",
  neither: "Your answer is only advice.",
};

/** @type {(staging: Staging, arrangement: Arrangement) => Prompt} */
export function prompt(staging, arrangement) {
  const { table, chosen, hand } = staging;
  if (arrangement.moving) return movingPrompt(staging, arrangement);
  const { prompt, actions } = turn(staging);
  const arranges = hand.length > 0 && !staging.staged && table.view.asking === undefined;
  const arranging = arranges && [
    chosen.length > 0 && button("Clear", () => staging.letGo(), "quiet"),
    arrangeButton(staging, arrangement, "quiet spare"),
  ];
  return { prompt: suitsToPick(staging) ?? prompt, actions: [arranging, actions] };
}

/** @type {(staging: Staging) => Prompt} */
function turn(staging) {
  const { table, controls } = staging;
  if (!table.offers.length) return { prompt: waiting(table), actions: [] };
  if (table.view.choosing.length) {
    return { prompt: say("Choose your hand.", "Tap one packet. The other will be your foot."), actions: [] };
  }
  if (table.view.asking !== undefined) {
    return {
      prompt: say(
        `${nameOf(table, table.view.turn)} asks: may I go out?`,
        BINDING[/** @type {CanastaTable} */ (table).facts.binding],
      ),
      actions: [
        button("No", () => controls.play({ verb: "no" }), isOffered(table, "no") ? "" : "unready"),
        button("Yes, go out", () => controls.play({ verb: "yes" }), "primary"),
      ],
    };
  }
  const { minimum } = table.facts.sides[table.seats[table.seat ?? 0].side];
  if (staging.staged) return stagedPrompt(staging, minimum);
  return staging.drawing ? drawing(staging) : playing(staging, minimum === null);
}

/** @param {CanastaTable} table */
function waiting(table) {
  const { view, seat } = table;
  if (view.choosing.length) return `Waiting for ${namesOf(table, view.choosing)} to choose a hand.`;
  if (view.asking !== undefined)
    return `${nameOf(table, view.turn)} asked to go out. ${nameOf(table, view.asking)} is answering.`;
  const footNext = seat !== null && !view.hands[seat] && view.feet[seat];
  const deed = view.must_go_out ? "going out" : table.facts.last_turns ? "having a last turn" : "playing";
  const doing = `${nameOf(table, view.turn)} is ${deed}.`;
  return footNext ? `${doing} This is your foot: you take it up on your next turn.` : doing;
}

/** @type {(staging: Staging) => Prompt} */
function drawing(staging) {
  const { table } = staging;
  const { facts } = table;
  const mayDraw = isOffered(table, { verb: "draw" });
  const [withTop, unmelded] = ["top", "pile"].map((target) =>
    table.offers.find((each) => each.target === target),
  );
  const takes = table.offers.filter(({ verb }) => verb === "take");
  const ontoSequence = takes.find(({ groups }) => groups?.[0].sequence);
  const mayTake = takes.some(({ groups }) => !groups?.[0].sequence);
  const ways = [
    facts.draw ? `Draw ${counted(facts.draw, "card")}` : "The stock has run out, so drawing ends the round",
    withTop && "make the top discard one of them",
    (mayTake || unmelded) && `take ${facts.take} from the pile`,
    ontoSequence && "add the top card to your sequence",
  ].filter(Boolean);
  return {
    prompt: say(
      facts.last_turns ? `${nameOf(table, facts.went_out)} went out. Your last turn.` : yourTurn(table),
      mayDraw ? `${ways.join(", or ")}.` : "The stock has run out and the top card fits, so take the pile.",
    ),
    actions: [
      button("Draw", () => staging.draw(), primaryIf(mayDraw)),
      withTop
        ? button("Draw with the top card", () => staging.play(withTop), "primary")
        : mayDraw &&
          facts.draw > 0 &&
          !table.lesson &&
          button("Draw and set out", () => staging.drawAndSetOut()),
      ontoSequence && button("Take one card", () => staging.setOut(ontoSequence), "primary"),
      unmelded
        ? button("Take the pile", () => staging.play(unmelded), "primary")
        : (mayTake || !ontoSequence) && button("Take the pile", () => staging.take(), primaryIf(mayTake)),
    ],
  };
}

/** @type {(staging: Staging, opened: boolean) => Prompt} */
function playing(staging, opened) {
  const { table, controls } = staging;
  /** @type {(label: string, verb: string) => Element | false} */
  const move = (label, verb) =>
    isOffered(table, verb) && button(label, () => controls.play({ verb }), "primary");
  const join = table.offers.find(({ verb }) => verb === "join");
  return {
    prompt: whatNow(staging, opened),
    actions: [
      move("Show it", "special") || move("Lay the three", "lay"),
      move("Ask to go out", "ask"),
      move("Keep it, and pass", "pass"),
      join && button(nameMove(table, join), () => controls.play(join)),
      table.view.must_go_out && isOffered(table, "meld") && exampleButton(staging, "Show me how"),
      meldButton(staging, staging.chosen.length || table.lesson ? "Meld" : "Set out all"),
      discardButton(staging),
    ],
  };
}

/** @type {(staging: Staging, opened: boolean) => Prompt["prompt"]} */
function whatNow(staging, opened) {
  const { table, chosen } = staging;
  const { view, facts } = table;
  if (view.must_go_out)
    return say(view.answer ? "The answer is yes." : yourTurn(table), "Now go out: play all your cards.");
  if (view.answer === "no" && facts.binding !== "neither")
    return say("The answer is no.", "Play on, and end your turn with a discard.");
  if (view.answer) return say(`The answer is ${view.answer}.`, "Go out, or play on.");
  if (isOffered(table, "pass")) return say(yourTurn(table), "You may keep your last card, and pass.");
  if (isOffered(table, "special")) {
    const { name, points } = facts.special;
    return say(`Special hand: ${name}!`, `Show it to end the round and score ${figure(points)}.`);
  }
  if (isOffered(table, "ask")) {
    return say(
      "You could go out.",
      facts.must_ask ? "Ask your partner, or play on." : "You may ask your partner first.",
    );
  }
  if (isOffered(table, "lay") && (!chosen.length || staging.preview?.meld.play?.verb === "lay"))
    return say(yourTurn(table), "Lay out your three for a new card, or keep it and play on.");
  if (!opened) return say(yourTurn(table), "Tap cards to open with, or one to discard.");
  if (chosen.length) return say(yourTurn(table), whatToTap(staging));
  const isLit = Object.values(staging.preview?.melds ?? {}).some(({ lit }) => lit);
  return say(
    view.foot_is_new ? "You are in your foot." : yourTurn(table),
    isLit ? "Tap a lit meld, or cards." : "Tap cards to meld, or one to discard.",
  );
}
