// Finding a rule in the editor.

import { h, part, patch } from "../dom.js";
import { counted } from "../words.js";

const box = /** @type {HTMLInputElement} */ (part("#search"));

// Words that families use for one thing.
const ALIKE = [
  ...(box.dataset.synonyms ?? "").split(","),
  "deck pack",
  "take taking pick",
  "point score value bonus worth penalty",
  "opening minimum initial",
  "win winning winner",
  "last final",
  "2 two deuce",
  "3 three trey",
  ..."4 four,5 five,6 six,7 seven,8 eight,9 nine,10 ten".split(","),
].map((words) => words.split(" "));
const UNREAD = ".unread:not(.changed, .faulty)";
const FILLERS = ["a", "the", "of", "to", "up", "for", "in", "on", "how", "many"];

/** @param {HTMLElement} question */
function matches(question) {
  const text = `${question.dataset.rule} ${question.dataset.words} ${question.textContent}`.toLowerCase();
  const words = box.value
    .toLowerCase()
    .replace(/['’]s\b/g, "s")
    .split(/[\s?,.]+/)
    .filter((word) => !FILLERS.includes(word));
  // A plural finds the singular too.
  const stems = words.map((word) => word.replace(/(..[^su]|\d)s$/, "$1"));
  return stems.every((stem) =>
    (ALIKE.find((each) => each.includes(stem)) ?? [stem]).some((each) => text.includes(each)),
  );
}

function search() {
  const searching = box.value.trim() !== "";
  const found = [...document.querySelectorAll("fieldset")].filter(
    (each) => !each.matches(UNREAD) && matches(each),
  );
  for (const group of document.querySelectorAll("details")) {
    for (const question of group.querySelectorAll("fieldset")) question.hidden = !found.includes(question);
    group.hidden = !found.some((question) => group.contains(question));
    group.open = searching;
  }
  // The first questions stay where they are, so that the search box does too.
  const above = found
    .filter((question) => question.closest(".first"))
    .map((question) =>
      h("a", { class: "button quiet", href: `#${question.id}` }, part("legend", question).textContent),
    );
  const words = found.length
    ? `${counted(found.length, "rule")} found.${above.length ? " Further up:" : ""}`
    : "No rule has those words. Try one word, or clear the box to see every group.";
  patch(part("#found"), searching && [h("span", {}, words), above]);
  part("#editor").classList.toggle("searching", searching);
  // What was found lies below the box, where a phone's keyboard would hide it.
  if (searching) box.closest("label")?.scrollIntoView();
}

/** @param {Element} question */
export function reveal(question) {
  if (question.closest("[hidden]")) {
    box.value = "";
    search();
  }
  question.closest("details")?.setAttribute("open", "");
  question.scrollIntoView({ block: "center" });
  const field =
    question.querySelector(":checked:not(option, [value=typed])") ??
    question.querySelector("input:not([type]), textarea");
  if (field instanceof HTMLElement) field.focus({ preventScroll: true });
}

export function listenForSearch() {
  box.addEventListener("input", search);
}
