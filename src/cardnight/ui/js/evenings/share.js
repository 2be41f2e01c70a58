// An evening's results as text or as a picture, read from the page's own ranking.

import { ask } from "../ask.js";
import { h, part } from "../dom.js";
import { saveFile } from "../download.js";
import { copyFrom } from "../share-link.js";

const [WIDTH, ROW, MARGIN, COLUMN] = [1080, 56, 48, 150]; // pixels

/** @param {Element} element */
const textOf = (element) => (element.textContent ?? "").trim().replace(/\s+/g, " ");

function read() {
  const [[, ...columns], ...rows] = [...part("#evening").querySelectorAll("tr")].map((row) =>
    [...row.children].map(textOf),
  );
  const places = [...document.querySelectorAll("#evening [data-place]")];
  const lines = rows.map(([name, ...figures], at) => ({
    place: places[at].getAttribute("data-place"),
    name,
    figures,
  }));
  const [title, when, rule] = [".results h1", ".results header p", "#evening-rule"].map((each) =>
    textOf(part(each)),
  );
  return { title, when, rule, columns, lines };
}

async function asText() {
  const { title, when, rule, columns, lines } = read();
  const ranking = lines.map(
    ({ place, name, figures }) =>
      `${place}. ${name}: ${figures.map((each, at) => `${columns[at].toLowerCase()} ${each}`).join(", ")}`,
  );
  const text = [title, when, "", ...ranking, "", rule].join("\n");
  if ("share" in navigator) return navigator.share({ text }).catch(() => {});
  const field = h("textarea", { readonly: "", rows: 12, "aria-label": "The results" }, text);
  const status = h("p", { role: "status" });
  ask("The results", [field, status], [], "Done");
  const isCopied = await copyFrom(/** @type {HTMLElement} */ (field));
  status.textContent = isCopied ? "Copied. Paste it into a message." : "Copy this into a message.";
}

function draw() {
  const { title, when, rule, columns, lines } = read();
  const clauses = rule.replaceAll("; ", ";\n").split("\n");
  const height = (lines.length + clauses.length + 5) * ROW;
  const canvas = /** @type {HTMLCanvasElement} */ (h("canvas", { width: WIDTH, height }));
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const token = (/** @type {string} */ name) => getComputedStyle(document.body).getPropertyValue(`--${name}`);
  /** @type {(colour: string, row: number, rows: number) => void} */
  const band = (colour, row, rows) => {
    pen.fillStyle = token(colour);
    pen.fillRect(0, row * ROW, WIDTH, rows * ROW);
  };
  /** @type {(text: string, row: number, font: string, colour: string, x?: number, room?: number) => void} */
  const write = (text, row, font, colour, x = MARGIN, room = WIDTH - 2 * MARGIN) => {
    Object.assign(pen, {
      font: `${font} ${token("sans")}`,
      fillStyle: token(colour),
      textBaseline: "middle",
    });
    pen.textAlign = x > WIDTH / 3 ? "right" : "left";
    pen.fillText(text, x, (row + 0.5) * ROW, room);
  };
  /** @type {(cells: string[], row: number, font: string, colour: string) => void} */
  const across = (cells, row, font, colour) => {
    for (const [at, each] of cells.entries())
      write(each, row, font, colour, WIDTH - MARGIN - (cells.length - 1 - at) * COLUMN, COLUMN - 12);
  };
  band("paper", 0, height / ROW);
  band("green", 0, 3);
  write(title, 0.5, "700 48px", "gold");
  write(when, 1.6, "32px", "cream");
  across(columns, 3.1, "26px", "ink-muted");
  for (const [at, { place, name, figures }] of lines.entries()) {
    band(place === "1" ? "gold-pale" : at % 2 ? "paper" : "cream", at + 4, 1);
    write(`${place}`, at + 4, "30px", "ink-muted");
    write(name, at + 4, "700 30px", "ink", 2.5 * MARGIN, WIDTH - 3 * MARGIN - columns.length * COLUMN);
    across(figures, at + 4, "30px", "ink");
  }
  for (const [at, each] of clauses.entries()) write(each, lines.length + 4.5 + 0.8 * at, "26px", "ink-muted");
  return canvas;
}

function asPicture() {
  draw().toBlob((blob) => {
    const files = [new File([blob ?? ""], "results.png", { type: "image/png" })];
    if (navigator.canShare?.({ files })) navigator.share({ files }).catch(() => {});
    else saveFile(files[0].name, files[0]);
  });
}

document.querySelector("#as-text")?.addEventListener("click", asText);
document.querySelector("#as-picture")?.addEventListener("click", asPicture);
