// The screen on which a round is scored or corrected.

import { h } from "../dom.js";
import { button } from "../table/parts.js";
import { figure } from "../words.js";
import { go, inAddress } from "./address.js";
import { asked, control, isSum, numberBox } from "./fields.js";
import { keypad, slots } from "./grid.js";
import { pointsOf, scoreLines } from "./round.js";
import { sumKeypad } from "./sums.js";

/** @import { Child } from "../dom.js" */
/** @import { Owner } from "./fields.js" */
/** @import { LoadedPad } from "./pad.js" */
/** @import { Field, Lines } from "./types.js" */

/** @type {(pad: LoadedPad, number: number) => {main: Child, dock: Child}} */
export function entryScreen(pad, number) {
  const { review } = pad;
  const { entry } = pad.draft(number);
  const { form } = pad.heading;
  const forAll = {};
  const tableFields = asked(form.table, entry.table, forAll);
  const isGone = (/** @type {number} */ side) =>
    pad.scores.left_early.includes(side) && !Object.keys(entry.sides[side]).length;
  const sideFields = form.sides.map((fields, side) =>
    isGone(side) ? [] : asked(fields, entry.sides[side], { ...forAll }),
  );
  /** @type {(name: string, side?: number) => Owner} */
  const ownerOf = (name, side) => ({
    key: `side ${side}`,
    name,
    answers: side === undefined ? entry.table : entry.sides[side],
    set(field, value) {
      pad.edit(number, ({ table, sides }) => {
        (side === undefined ? table : sides[side])[field.key] = value;
      });
    },
  });
  const owners = pad.heading.sides.map(ownerOf);
  const grids = owners.flatMap((owner, side) =>
    sideFields[side].filter(({ kind }) => kind === "grid").map((field) => ({ owner, field })),
  );
  const sides = owners.map(
    (owner, side) =>
      !isGone(side) &&
      sideCard(owner, sideFields[side], review?.lines[side] ?? [], (field) =>
        slots({ owner, field }, grids, review?.cancelled[side] ?? []),
      ),
  );
  const table = tableFields.map((field) => control(field, ownerOf("")));
  return {
    main: [h("section", { class: "paper card-of", "aria-label": "The whole table" }, table), sides],
    dock: pad.scorer
      ? (questioning(pad, number) ?? [sumKeypad() || keypad(grids), saving(pad, number)])
      : h("p", { class: "alert" }, "This is only on this device. Another phone keeps the score."),
  };
}

/** @type {(pad: LoadedPad, number: number, overruling?: string[]) => Promise<void>} */
async function save(pad, number, overruling) {
  await pad.save(number, overruling);
  if (!pad.drafts[number]?.problem && Number(inAddress("score")) === number) go("");
}

/**
 * @param {Owner} owner
 * @param {Field[]} fields
 * @param {Lines} lines
 * @param {(field: Field) => Child} grid
 */
function sideCard(owner, fields, lines, grid) {
  const [only] = fields;
  const isTyped = fields.length === 1 && only.kind === "score";
  const name = h("h2", {}, owner.name, isTyped && only.hint && h("small", { class: "aside" }, only.hint));
  const points = h("span", { class: "points" }, lines.length > 0 && figure(pointsOf(lines)));
  const rows = fields.map((field, at) => [
    field.section &&
      field.section !== fields[at - 1]?.section &&
      h("h3", { "data-key": field.section }, field.section),
    field.kind === "grid" ? grid(field) : control(field, owner),
  ]);
  const counted = lines.filter(([, each]) => each);
  return h(
    "section",
    { class: "paper card-of side-card", "data-key": owner.key, "aria-label": owner.name },
    h(
      "header",
      {},
      name,
      (!isTyped || isSum(owner.answers[only.key])) && points,
      isTyped && numberBox(only, owner),
    ),
    !isTyped && rows,
    counted.length > (fields.length ? 1 : 0) && scoreLines(counted),
  );
}

/** @type {(pad: LoadedPad, number: number) => Child} */
function questioning(pad, number) {
  const { questions } = pad.draft(number);
  if (!questions?.length) return null;
  const items = questions.map((question) => h("li", {}, question));
  return h(
    "div",
    { class: "paper questions stack tight", role: "alert" },
    h("h2", {}, "Is this right?"),
    h("ul", { tabindex: 0 }, items),
    h(
      "div",
      { class: "buttons" },
      button("Change it", () => pad.edit(number, () => {}), "primary"),
      button("Save it as it is", () => save(pad, number, questions)),
    ),
  );
}

/** @type {(pad: LoadedPad, number: number) => Child} */
function saving(pad, number) {
  const { problem, id } = pad.draft(number);
  const name = `${pad.word} ${number}`;
  const isCorrection = number <= pad.scores.rounds.length;
  const cancel = () => {
    pad.discard(number);
    go(`round=${number}`);
  };
  const label = id && !pad.trouble ? "Saving…" : isCorrection ? "Save the correction" : `Save ${name}`;
  return [
    problem && h("p", { class: "alert", role: "alert" }, problem),
    h(
      "div",
      { class: "buttons" },
      isCorrection && button("Cancel", cancel, "quiet"),
      h("button", { class: "button primary", "data-key": "save", onTap: () => save(pad, number) }, label),
    ),
  ];
}
