// The home page's way to repeat the last game, with its rules, its players and its bots' level.

import { address, onThisDevice } from "../addresses.js";
import { request, sentenceOf } from "../api.js";
import { askDevice } from "../device/client.js";
import { h, part, patch } from "../dom.js";
import { tokensFor } from "../memory.js";
import { playWithBots } from "../new-table.js";
import { transportFor } from "../seat/transport.js";
import { recall } from "../storage.js";
import { capitalised, counted, listed, namesOf } from "../words.js";

/** @import { Table } from "../types.js" */

/**
 * A finished table deals again itself, which keeps its people and any rules that were changed there.
 * @type {(table: Table, isOnDevice: boolean) => {name: string, about: string, play: () => Promise<unknown>}}
 */
function atTheTable(table, isOnDevice) {
  const others = table.seats.filter(({ seat }) => seat !== table.seat);
  const levels = [...new Set(others.flatMap(({ bot }) => bot ?? []))].map(capitalised);
  const names = namesOf(
    table,
    others.map(({ seat }) => seat),
  );
  return {
    name: table.rules.name,
    about: others.length ? `With ${names}${levels.length ? ` (${listed(levels)})` : ""}` : "",
    async play() {
      const { command } = transportFor(table.id, isOnDevice ? askDevice : request);
      await command(tokensFor(table.id)[0], "again", { deal: true });
      location.assign((isOnDevice ? onThisDevice : address)(`/t/${table.id}`));
    },
  };
}

function atANewTable() {
  const { name, table, level } = recall("last-game") ?? {};
  const about = table?.players > 1 ? `With ${counted(table.players - 1, `${capitalised(level)} bot`)}` : "";
  return table && { name, about, play: () => playWithBots(table, level) };
}

/** @param {{table: Table, isOnDevice: boolean} | undefined} latest The table that was last played at. */
export function offerPlayAgain(latest) {
  const { over, seat, seats, club_night } = latest?.table ?? {};
  const mayDeal = latest && over && !club_night && seats?.[seat ?? -1]?.host;
  const game = mayDeal ? atTheTable(latest.table, latest.isOnDevice) : atANewTable();
  const [box, alert] = [part("#again"), part("#problem")];
  box.hidden = !game;
  if (!game) return;
  const words = h("span", { class: "about" }, h("strong", {}, game.name), game.about);
  patch(box, [words, h("span", { class: "button primary" }, "Play again")]);
  box.onclick = async () => {
    const again = box.onclick;
    [box.onclick, alert.hidden] = [null, true];
    await game.play().catch((/** @type {unknown} */ error) => {
      Object.assign(alert, { textContent: sentenceOf(error), hidden: false });
      box.onclick = again;
    });
  };
}
