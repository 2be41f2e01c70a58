// Exceptions, kinds of meld and score lines in the editor: their lists, and the dialogs that add or change one.

import { sentenceOf } from "../api.js";
import { ask } from "../ask.js";
import { h, part, patch } from "../dom.js";
import { control } from "./controls.js";
import { fieldsOf, fillIn, showBoxes } from "./fields.js";

/** @import { Fact, Spec } from "./controls.js" */
/** @import { Fields } from "./fields.js" */
/** @import { Check } from "./remarks.js" */

/**
 * An entry in words. `key` finds it in the field of the rule that it is `of`: by default the one it stands under.
 * @typedef {{key: string | number, words: string, of?: string, fields?: Fields}} Shown
 * @typedef {Fact & {help: string, usual: any, fits: string[]}} Part
 * @typedef {{body: Element, read: () => unknown}} Dialog It reads as its rule's whole value.
 */

export class Entries {
  /**
   * @param {HTMLFormElement} form
   * @param {(fields: Fields) => Promise<Check>} judge
   * @param {() => void} edited
   */
  constructor(form, judge, edited) {
    this.form = form;
    this.judge = judge;
    this.edited = edited;
    /** @type {{parts: Record<string, Part[]>, condition: Spec, may_ask: Record<string, string[]>}} */
    this.dialogs = JSON.parse(form.dataset.dialogs ?? "");
    /** @type {Pick<Check, "entries" | "entry_fields" | "kinds">} */
    this.checked = { entries: {}, entry_fields: {}, kinds: [] };
    form.addEventListener("click", ({ target }) => {
      const button = target instanceof Element && target.closest("[data-adds], [data-entry]");
      if (button instanceof HTMLElement) this.tapped(button);
    });
  }

  /** @param {Check} checked */
  show(checked) {
    this.checked = checked;
    for (const list of this.form.querySelectorAll(".entries")) {
      patch(list, (checked.entries[ruleOf(list)] ?? []).map(entryLine));
    }
  }

  /** @param {string} name */
  value(name) {
    return JSON.parse(fieldsOf(this.form)[name]);
  }

  /** @param {HTMLElement} button */
  async tapped(button) {
    const rule = ruleOf(button);
    const { entry, adds = "", removes } = button.dataset;
    const shown = entry ? this.checked.entries[rule][Number(entry)] : undefined;
    const name = shown ? (shown.of ?? rule) : adds;
    // The list is of an earlier state of the field, and is about to be drawn again.
    if (shown && fieldsOf(this.form)[name] !== this.checked.entry_fields[name]) return this.edited();
    const title = part(`#rule-${rule} legend`).textContent ?? "";
    if (shown && removes) await this.store(name, without(this.value(name), shown, rule));
    else {
      const { body, read } = name === rule ? this.entry(name, shown) : this.exception(rule, shown);
      for (let problem = ""; ; ) {
        const alert = problem && h("p", { class: "alert", role: "alert" }, problem);
        if (!(await ask(title, [alert, body], [["done", "Done", "primary"]]))) return;
        problem = await (async () => this.store(name, read()))().catch(sentenceOf);
        if (!problem) return;
      }
    }
  }

  /** @type {(name: string, value: unknown) => Promise<string>} Why it could not be read, if so. */
  async store(name, value) {
    const { misread, entry_fields } = await this.judge({
      ...fieldsOf(this.form),
      [name]: JSON.stringify(value),
    });
    if (!misread) fillIn(this.form, { [name]: entry_fields[name] });
    this.edited();
    return misread;
  }

  /** @type {(rule: string, shown?: Shown) => Dialog} */
  exception(rule, shown) {
    const { condition, may_ask } = this.dialogs;
    const all = this.value("exceptions");
    const known = may_ask[part(`#rule-${rule} [data-moment]`).dataset.moment ?? ""];
    const facts = condition.facts?.filter(({ name }) => known.includes(name));
    const when = control(
      { ...condition, facts },
      shown && all[shown.key].when,
      "Except when",
      this.checked.kinds,
    );
    // The rule's own question is asked again, in a form of its own.
    const answer = part(`#rule-${rule} .answer`).cloneNode(true);
    const own = /** @type {HTMLFormElement} */ (
      h(
        "form",
        { class: "stack tight" },
        h("h3", {}, "Except when"),
        when.element,
        h("h3", {}, "Then"),
        answer,
      )
    );
    own.querySelector("[value=usual]")?.closest("label")?.remove();
    own.addEventListener("input", () => showBoxes(own));
    own.addEventListener("submit", (event) => event.preventDefault());
    fillIn(own, shown?.fields ?? {});
    const read = () => {
      if (!when.read()) throw new Error("Choose what it depends on.");
      const made = { when: when.read(), answer: { rule, fields: fieldsOf(own) } };
      if (!shown) return [...all, made];
      const index = Number(shown.key);
      return [...without(all.slice(0, index + 1), shown, rule), made, ...all.slice(index + 1)];
    };
    return { body: own, read };
  }

  /** @type {(name: string, shown?: Shown) => Dialog} */
  entry(name, shown) {
    const all = this.value(name);
    const old = shown ? all[shown.key] : {};
    const { kinds } = this.checked;
    const usual = kinds.map(([each]) => each).join(", ");
    const help = `One word, such as kings. To change a kind that you have, its name: ${usual}.`;
    const naming = {
      name: "name",
      label: "Name",
      help,
      type: "text",
      longest: 24,
      usual: shown?.key,
      fits: [],
    };
    const parts = [...(Array.isArray(all) ? [] : [naming]), ...this.dialogs.parts[name]].map(
      (/** @type {Part} */ each) => {
        /** @type {Spec["options"]} */
        const unset = each.type === "choice" && each.usual === null ? [[undefined, "As usual"]] : [];
        const spec = { ...each, options: each.options && [...unset, ...each.options] };
        const { element, read } = control(spec, old[each.name] ?? each.usual, each.label, kinds);
        const row = h(
          "div",
          { class: "stack tight" },
          h("p", {}, h("strong", {}, each.label), " ", h("span", { class: "aside" }, each.help)),
          element,
        );
        return { ...each, row, read };
      },
    );
    const fitting = () => {
      const each = parts.find((one) => one.name === "each")?.read();
      return parts.filter(({ fits }) => !fits.length || fits.includes(each));
    };
    const body = h(
      "div",
      { class: "stack" },
      parts.map(({ row }) => row),
    );
    const showFitting = () => {
      for (const each of parts) each.row.toggleAttribute("hidden", !fitting().includes(each));
    };
    body.addEventListener("change", showFitting);
    showFitting();
    const read = () => {
      const given = fitting().filter(
        (each) => each.name === "name" || each.name in old || each.read() !== each.usual,
      );
      const { name: key, ...made } = Object.fromEntries(given.map((each) => [each.name, each.read()]));
      if (Array.isArray(all)) return Object.assign([...all], { [shown?.key ?? all.length]: made });
      if (!key) throw new Error("Give it a name.");
      const others = shown && key !== shown.key ? without(all, shown, name) : all;
      return { ...others, [key]: shown ? made : { ...all[key], ...made } };
    };
    return { body, read };
  }
}

/** @param {Element} element */
function ruleOf(element) {
  return element.closest("[data-rule]")?.getAttribute("data-rule") ?? "";
}

/** @type {(shown: Shown, index: number) => Element} */
function entryLine({ words, of, fields }, index) {
  /** @type {(label: string, removes?: string) => Element} */
  const button = (label, removes) =>
    h(
      "button",
      { class: "button", "data-entry": index, "data-removes": removes, "aria-label": `${label}: ${words}` },
      label,
    );
  return h(
    "li",
    { class: "row tight" },
    h("span", {}, words),
    (!of || fields) && button("Change"),
    button("Remove", "yes"),
  );
}

/**
 * An exception that changes other rules too stays for them.
 * @type {(all: any, shown: Shown, rule: string) => any}
 */
function without(all, { key, of }, rule) {
  if (!Array.isArray(all)) return { ...all, [key]: undefined };
  const { [rule]: _, ...rest } = all[Number(key)];
  return all.flatMap((each, index) =>
    index !== key ? [each] : of && Object.keys(rest).length > 1 ? [rest] : [],
  );
}
