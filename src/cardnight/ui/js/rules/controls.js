// The controls of the editor's dialogs. They gather what was typed, and the server judges it.

import { h } from "../dom.js";

/**
 * As `editor/controls.py` describes one.
 * @typedef {object} Spec
 * @property {string} type
 * @property {[value: any, label: string][]} [options]
 * @property {number} [longest]
 * @property {Fact[]} [facts]
 *
 * @typedef {Spec & {name: string, label: string}} Fact
 * @typedef {{element: Element, read: () => any}} Control It reads as undefined while it is empty.
 * @typedef {(spec: Spec, value: any, label: string, kinds: [string, string][]) => Control} Maker
 */

/** @type {Maker} */
function text({ longest }, value, label) {
  const attributes = { value, maxlength: longest, "aria-label": label };
  const element = /** @type {HTMLInputElement} */ (h("input", attributes));
  return { element, read: () => element.value.trim() || undefined };
}

/** @type {Maker} */
function number(spec, value, label, kinds) {
  const { element, read } = text(spec, value, label, kinds);
  element.classList.add("figure");
  const figure = () => {
    const plain = read()
      ?.replace(/[−–]/, "-")
      .replace(/\s|,(?=\d{3}\b)/g, "");
    return /^[+-]?\d{1,9}$/.test(plain) ? Number(plain) : read();
  };
  return { element, read: figure };
}

/** @type {Maker} */
function choice({ options = [] }, value, label) {
  const items = options.map(([each, words]) => h("option", { selected: each === value && "" }, words));
  const element = /** @type {HTMLSelectElement} */ (h("select", { "aria-label": label }, items));
  return { element, read: () => options[element.selectedIndex][0] };
}

/** @type {Maker} */
function several(spec, value, label, kinds) {
  const options = spec.options ?? kinds;
  const boxes = options.map(([each]) =>
    h("input", { type: "checkbox", checked: value?.includes(each) && "" }),
  );
  const labels = boxes.map((box, index) => h("label", {}, box, h("span", {}, options[index][1])));
  const read = () => {
    const chosen = options.filter((_, index) => boxes[index].matches(":checked")).map(([each]) => each);
    return chosen.length ? chosen : undefined;
  };
  return {
    element: h("div", { class: "options row tight", role: "group", "aria-label": label }, labels),
    read,
  };
}

/** @type {Maker} */
function oneOf(spec, value, label, kinds) {
  /** @type {Spec} */
  const ways = {
    type: "choice",
    options: [
      [false, "is one of"],
      [true, "is none of"],
    ],
  };
  const negated = choice(ways, Boolean(value?.not), `${label}: is or is not`, kinds);
  const among = several(spec, value?.not ?? value, label, kinds);
  const read = () => {
    if (!among.read()) throw new Error(`${label}: tick at least one.`);
    return negated.read() ? { not: among.read() } : among.read();
  };
  return { element: h("div", { class: "stack tight" }, negated.element, among.element), read };
}

/** @type {Maker} */
function amount(spec, value, label, kinds) {
  const ends = typeof value === "number" ? [value, value] : [value?.from, value?.to];
  const words = ["At least", "At most"];
  const [from, to] = ends.map((end, index) =>
    number(spec, end, `${label}: ${words[index].toLowerCase()}`, kinds),
  );
  const boxes = [from, to].map(({ element }, index) =>
    h("label", { class: "menu" }, h("span", {}, words[index]), element),
  );
  const read = () => {
    const given = [from.read(), to.read()].filter((end) => end !== undefined);
    if (!given.length || !given.every(Number.isInteger) || given[0] > given[1])
      throw new Error(`${label}: type a whole number in one box, or a lower and a higher one in both.`);
    return { from: from.read(), to: to.read() };
  };
  return { element: h("div", { class: "row tight" }, boxes), read };
}

/** @type {Maker} */
function amountByKind(spec, value, label, kinds) {
  const [name, asked] = Object.entries(value ?? {})[0] ?? [];
  const kind = choice(
    { type: "choice", options: [["any", "of any kind"], ...kinds] },
    name,
    `${label}: kind`,
    kinds,
  );
  const count = amount(spec, asked, label, kinds);
  const element = h("div", { class: "stack tight" }, kind.element, count.element);
  return { element, read: () => ({ [kind.read()]: count.read() }) };
}

/**
 * One thing that a condition asks.
 * @type {(facts: Fact[], name: string, asked: any, kinds: [string, string][]) => Control}
 */
function test(facts, name, asked, kinds) {
  /** @type {[Fact | undefined, string][]} */
  const options = [
    [undefined, "Choose…"],
    ...facts.map((each) => /** @type {[Fact, string]} */ ([each, each.label])),
  ];
  const which = choice(
    { type: "choice", options },
    facts.find((each) => each.name === name),
    "It depends on",
    kinds,
  );
  const place = h("div", {});
  /** @type {Control | undefined} */
  let own;
  /** @param {any} [value] */
  const show = (value) => {
    own = which.read() && control(which.read(), value, which.read().label, kinds);
    place.replaceChildren(own?.element ?? "");
  };
  which.element.addEventListener("change", () => show());
  show(asked);
  const element = h("div", { class: "test framed stack tight" }, which.element, place);
  return { element, read: () => own && [which.read(), own.read()] };
}

/** @type {Maker} */
function condition({ facts = [] }, value, label, kinds) {
  const isByKind = (/** @type {string} */ name) =>
    facts.find((each) => each.name === name)?.type === "amount-by-kind";
  const tests = Object.entries(value ?? {}).flatMap(([name, asked]) => {
    const parts = isByKind(name) ? Object.entries(asked).map(([kind, each]) => ({ [kind]: each })) : [asked];
    return parts.map((each) => test(facts, name, each, kinds));
  });
  const more = h("button", { class: "button" }, "And also…");
  const element = h(
    "div",
    { class: "stack tight", role: "group", "aria-label": label },
    tests.map((each) => each.element),
    more,
  );
  const add = () => {
    tests.push(test(facts, "", undefined, kinds));
    more.before(tests[tests.length - 1].element);
  };
  more.addEventListener("click", add);
  if (!tests.length) add();
  const read = () => {
    /** @type {Record<string, any>} */
    const when = {};
    for (const [{ name, type }, asked] of tests.map((each) => each.read()).filter(Boolean))
      when[name] = type === "amount-by-kind" ? { ...when[name], ...asked } : asked;
    return Object.keys(when).length ? when : undefined;
  };
  return { element, read };
}

/** @type {Record<string, Maker>} */
const MAKERS = {
  text,
  number,
  choice,
  several,
  "one-of": oneOf,
  amount,
  "amount-by-kind": amountByKind,
  condition,
};

/** @type {Maker} */
export function control(spec, value, label, kinds) {
  return MAKERS[spec.type](spec, value, label, kinds);
}
