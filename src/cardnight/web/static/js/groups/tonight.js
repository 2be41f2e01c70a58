// Keeps tonight's tables up to date, and takes a member from their lasting link to their seat.

import { codeOf, request, sentenceOf } from "../api.js";
import { part, patch } from "../dom.js";
import { linkTo } from "../seat/arrival.js";

const PAUSE = 4000;

const board = part("#board");
const waiting = /** @type {HTMLElement | null} */ (document.querySelector("#waiting"));
// The key stays in the address, so that a bookmark or a home screen's icon made here carries it.
const key = location.hash.match(/^#key=([\w-]+)/)?.[1] ?? null;

/**
 * @param {HTMLElement} notice
 * @returns {Promise<boolean>} Whether to go on waiting.
 */
async function arrive(notice) {
  /** @type {(title: string, text: string) => void} */
  const say = (title, text) => {
    patch(part("h2", notice), title);
    patch(part("p", notice), text);
  };
  try {
    const { name, table, token, news } = await request(`${notice.dataset.api}/arrive`, null, { key });
    if (table) location.replace(linkTo("", table, [token]));
    else say(`Hello, ${name}`, news);
    return !table;
  } catch (error) {
    const lasting = ["wrong-key", "no-such-group"].includes(codeOf(error));
    if (lasting && !key) location.replace(board.dataset.path ?? "");
    else say(lasting ? "Sorry" : "One moment…", sentenceOf(error));
    return !lasting;
  }
}

async function refresh() {
  const answer = await fetch(`${board.dataset.path}/board`);
  const { body } = new DOMParser().parseFromString(await answer.text(), "text/html");
  // Someone may be typing a table's totals.
  if (!answer.ok || board.querySelector("dialog[open]")) return;
  patch(board, [...body.childNodes]);
  board.hidden = !board.children.length;
}

async function follow() {
  if (!document.hidden) {
    if (waiting && !(await arrive(waiting))) return;
    await refresh().catch(() => {});
  }
  setTimeout(follow, PAUSE);
}

// Another member's link, opened in the same tab, differs only after the #.
addEventListener("hashchange", () => location.reload());
setTimeout(follow, waiting ? 0 : PAUSE);
