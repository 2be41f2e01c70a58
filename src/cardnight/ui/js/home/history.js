// The home page's history: personal figures by game and level, and each game's result and replay.

import { h, part, patch } from "../dom.js";
import { counted, figure } from "../words.js";
import { allResults, figuresOf } from "./results.js";

/** @import { Result } from "./results.js" */

const CHARTED = 20; // games

/**
 * The latest scores, with better ones higher. A win is a filled dot.
 * @param {Result[]} all
 */
function chart(all) {
  const games = all.slice(-CHARTED);
  const merits = games.map(({ score, lowWins }) => (lowWins ? -score : score));
  const [worst, best] = [Math.min(...merits), Math.max(...merits)];
  const points = merits.map((merit, index) => ({
    cx: games.length > 1 ? 6 + (228 * index) / (games.length - 1) : 120,
    cy: best > worst ? 42 - (36 * (merit - worst)) / (best - worst) : 24,
  }));
  const label = `Latest scores: ${games.map(({ score }) => figure(score)).join("; ")}`;
  return h(
    "svg",
    { class: "chart", viewBox: "0 0 240 48", role: "img", "aria-label": label },
    h("path", { d: `M${points.map(({ cx, cy }) => `${cx} ${cy}`).join("L")}` }),
    points.map((point, index) => h("circle", { ...point, r: 3.5, class: games[index].won && "won" })),
  );
}

/** @param {ReturnType<typeof figuresOf>[number]} figures */
function figuresTile({ name, level, games, alone, wins, average, best, streak }) {
  const lines = {
    ...(alone ? { Games: games.length } : { Wins: `${wins} of ${games.length}`, Streak: streak }),
    Average: figure(average),
    Best: figure(best),
  };
  return h(
    "section",
    { class: "framed stack tight" },
    h("h3", {}, name, h("span", { class: "aside" }, ` · ${level}`)),
    h(
      "dl",
      {},
      Object.entries(lines).map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value))),
    ),
    games.length > 1 && chart(games),
  );
}

/** @type {(result: Result, replay: string | null) => Element} */
function resultRow({ name, level, at, score, others, won, counts }, replay) {
  const when = new Date(at * 1000).toLocaleDateString([], { dateStyle: "medium" });
  const outcome = others.length
    ? `${won ? "Won" : "Lost"}, ${figure(score)} to ${others.map(figure).join(", ")}`
    : `Scored ${figure(score)}`;
  const about = [when, level, !counts && "not counted"].filter(Boolean).join(" · ");
  return h(
    "li",
    { class: "bar apart" },
    h("span", { class: "about" }, h("strong", {}, name), outcome, h("span", { class: "aside" }, about)),
    replay && h("a", { class: "button", href: replay, "aria-label": `Replay: ${name}, ${when}` }, "Replay"),
  );
}

/** @param {(id: string, path: string) => string | null} addressAt Null for a table that is gone. */
export function drawHistory(addressAt) {
  const results = allResults();
  const played = results.filter(({ counts, others }) => counts && others.length);
  const wins = played.length ? `, ${counted(played.filter(({ won }) => won).length, "win")}` : "";
  const summary = `Your history: ${counted(results.length, "game")}${wins}`;
  Object.assign(part("[data-history]"), { textContent: summary, hidden: !results.length });
  patch(part("#history .tiles"), figuresOf(results).map(figuresTile));
  patch(
    part("#history ul"),
    results.reverse().map((each) => resultRow(each, addressAt(each.table, `/replay?game=${each.game}`))),
  );
}
