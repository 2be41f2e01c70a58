// Adding a file of games: what it says is shown first, and stored only when asked.

import { request, sentenceOf } from "../api.js";
import { h, part } from "../dom.js";
import { counted, figure } from "../words.js";
import { fieldsOf } from "./fields.js";

/**
 * @typedef {{day: string | null, rules: string, sides: string[][], totals: number[], rounds: number}} Game
 * @typedef {object} Preview
 * @property {boolean} export
 * @property {number} count
 * @property {number} kept How many of its games the history has already.
 * @property {number} undated
 * @property {Game[]} games The first ones.
 * @property {string[]} notes
 * @property {[string, number | string][]} names Each with the member that it probably means.
 * @property {[number, string][]} members
 */

const GAMES_IN_SIGHT = 6;

const input = /** @type {HTMLInputElement} */ (part("[type=file]"));
const form = /** @type {HTMLFormElement} */ (part("#preview"));
/** @type {{name: string, bytes: ArrayBuffer} | null} */
let previewed = null;

/**
 * @param {Element} within
 * @param {string} sentence
 */
function warn(within, sentence) {
  Object.assign(part(".alert", within), { textContent: sentence, hidden: !sentence });
}

/**
 * @param {string} route
 * @param {string} name
 * @param {BlobPart[]} parts
 */
function post(route, name, parts) {
  return request(`${input.dataset.api}/${route}?name=${encodeURIComponent(name)}`, null, new Blob(parts));
}

/**
 * @param {Game} game
 * @param {number} index
 */
function gameTile({ day, rules, sides, totals, rounds }, index) {
  const about = [rules, day, counted(rounds, "round")].filter(Boolean).join(" · ");
  const lines = sides.map((names, side) =>
    h(
      "span",
      {},
      h("span", { class: "who" }, names.join(" & ")),
      h("span", { class: "points" }, figure(totals[side])),
    ),
  );
  return h(
    "li",
    { class: "paper tile" },
    h("span", {}, h("strong", {}, `Game ${index + 1}`), " ", h("span", { class: "aside" }, about)),
    h("span", { class: "sides" }, lines),
  );
}

/** @param {Preview} preview */
function gamesFound({ games, count }) {
  const tiles = games.map(gameTile);
  const list = h("ul", { class: "tiles" }, tiles.slice(0, GAMES_IN_SIGHT));
  const label = count > games.length ? `Show the first ${games.length}` : `Show all ${count}`;
  const showAll = () => {
    list.append(...tiles);
    more.remove();
  };
  const more = h("p", {}, h("button", { class: "button quiet", onTap: showAll }, label));
  return [list, ...(count > GAMES_IN_SIGHT ? [more] : [])];
}

/** @param {Preview} preview */
function matches({ names, members }) {
  const choices = [["new", "A new member"], ["guest", "A guest"], ...members];
  return names.map(([name, guess]) => {
    const options = choices.map(([value, label]) =>
      h("option", { value, selected: value === guess && "" }, label),
    );
    return h("label", { class: "menu" }, h("span", {}, name), h("select", { "data-means": name }, options));
  });
}

/**
 * @param {string} fileName
 * @param {Preview} preview
 */
function show(fileName, preview) {
  const { count, kept, notes, undated } = preview;
  const again = `The history has ${kept === count ? "all" : kept} of these already. The file’s take their place, so none counts twice.`;
  const remarks = [...(kept ? [again] : []), ...notes].map((note) => h("li", {}, note));
  const checks = h("ul", { class: "caution", tabindex: "0" }, remarks);
  part("#found").replaceChildren(
    h("h2", { tabindex: "-1" }, `${counted(count, "game")} in ${fileName}`),
    ...(remarks.length ? [h("div", { class: "paper box" }, h("h3", {}, "Please check"), checks)] : []),
    ...gamesFound(preview),
    h("h2", {}, "Who is who?"),
    h("div", { class: "paper box matches" }, matches(preview)),
  );
  part("#unsaid").hidden = preview.export;
  part("#undated").hidden = !undated;
  part("[name=rules]").toggleAttribute("required", !preview.export);
  form.hidden = false;
  warn(form, "");
  part("#found h2").focus();
}

input.addEventListener("change", async () => {
  const [file] = input.files ?? [];
  if (!file) return;
  const most = Number(input.dataset.mostBytes);
  form.hidden = true;
  warn(part(".upload"), "");
  try {
    if (file.size > most) throw new Error(`${file.name}: the file is larger than ${most / 2 ** 20} MB.`);
    // What is stored must be what was shown, even if the file is saved again meanwhile.
    const chosen = { name: file.name, bytes: await file.arrayBuffer() };
    show(chosen.name, await post("preview", chosen.name, [chosen.bytes]));
    previewed = chosen;
  } catch (error) {
    warn(part(".upload"), sentenceOf(error));
  }
  // Or choosing the same file again, once it is mended, would be no change.
  input.value = "";
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!previewed) return;
  const menus = [...part("#found").querySelectorAll("select")];
  const names = menus.map(({ dataset, value }) => [dataset.means, /\d/.test(value) ? Number(value) : value]);
  const answers = JSON.stringify({ ...fieldsOf(form), names: Object.fromEntries(names) });
  try {
    location.assign((await post("upload", previewed.name, [answers, "\n", previewed.bytes])).go);
  } catch (error) {
    warn(form, sentenceOf(error));
  }
});
