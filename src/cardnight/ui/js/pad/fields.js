// The controls of a round: steppers, typed numbers, switches and choices.

import { h } from "../dom.js";
import { typedInto } from "./input.js";
import { hasKeypad, isChosen } from "./sums.js";

/** @import { Child } from "../dom.js" */
/** @import { Answers, Field } from "./types.js" */

/**
 * Whose answers these are, and how to change one.
 * @typedef {object} Owner
 * @property {string} key
 * @property {string} name Empty for the whole table.
 * @property {Answers} answers
 * @property {(field: Field, value: unknown) => void} set
 *
 * @typedef {(field: Field, owner: Owner) => Child} Control
 */

const LONGEST_SUM = 120;

/** @param {unknown} typed */
export const isSum = (typed) => /\d\s*[-+−]/.test(String(typed));

/** @type {(field: Field, owner: Owner) => string} */
export const spoken = ({ label }, { name }) => (name ? `${label}: ${name}` : label);

/** @type {(field: Field, answers: Answers) => any} */
export const answerTo = (field, answers) => answers[field.key] ?? field.usual;

/**
 * Those of the fields that no earlier answer hides. Their own answers are added to `earlier`.
 * @type {(fields: Field[], answers: Answers, earlier: Answers) => Field[]}
 */
export const asked = (fields, answers, earlier) =>
  fields.filter((field) => {
    const isHidden = field.unless.some((each) =>
      Object.entries(each).every(([key, values]) => values.includes(earlier[key] ?? null)),
    );
    if (!isHidden) earlier[field.key] = answerTo(field, answers);
    return !isHidden;
  });

/** @param {Field} field */
function caption({ label, hint }) {
  return h("span", { class: "caption" }, label, hint && h("small", { class: "aside" }, hint));
}

/** @type {Control} */
export function numberBox(field, owner) {
  const typed = String(
    owner.answers[field.key] || (field.usual === null ? (owner.answers[field.key] ?? "") : ""),
  );
  const key = `${owner.key} ${field.key}`;
  const takesSums = field.kind !== "count";
  return h("input", {
    ...typedInto(key, (text) => owner.set(field, text)),
    class: ["number", isChosen(key) && "chosen", isSum(typed) && "sum"],
    inputmode: takesSums && hasKeypad ? "none" : "numeric",
    enterkeyhint: "next",
    maxlength: takesSums ? LONGEST_SUM : 9,
    value: typed,
    placeholder: field.usual,
    "aria-label": spoken(field, owner),
  });
}

/** @type {Control} */
function stepper(field, owner) {
  const count = Number(owner.answers[field.key]) || 0;
  /** @type {(sign: string, word: string, to: number) => Element} */
  const step = (sign, word, to) =>
    h(
      "button",
      {
        class: ["step", to < 0 && "spent"],
        "data-key": word,
        "data-repeats": "",
        "aria-label": `${word}, ${spoken(field, owner)}`,
        onTap: () => to >= 0 && owner.set(field, to),
      },
      sign,
    );
  return [step("−", "Fewer", count - 1), numberBox(field, owner), step("+", "More", count + 1)];
}

/**
 * @param {string} legend
 * @param {[string, string][]} options Each value with its words.
 * @param {unknown} chosen
 * @param {(value: string) => unknown} choose
 */
export function choice(legend, options, chosen, choose) {
  const buttons = options.map(([value, words]) =>
    h("button", { "aria-pressed": String(value === chosen), onTap: () => choose(value) }, words),
  );
  const parts = [h("legend", {}, legend), h("div", {}, buttons)];
  return h("fieldset", { class: "choice", "data-key": legend }, parts);
}

/** @type {Control} */
export function control(field, owner) {
  const value = answerTo(field, owner.answers);
  if (field.kind === "choice")
    return choice(field.label, field.options, value, (each) => owner.set(field, each));
  if (field.kind === "flag") {
    return h(
      "button",
      {
        class: "line bar tight switch",
        "data-key": field.key,
        "aria-pressed": String(value),
        "aria-label": spoken(field, owner),
        onTap: () => owner.set(field, !value),
      },
      caption(field),
    );
  }
  return h(
    "div",
    { class: ["line bar tight", field.kind, Number.parseInt(value, 10) && "filled"], "data-key": field.key },
    caption(field),
    (field.kind === "count" ? stepper : numberBox)(field, owner),
  );
}
