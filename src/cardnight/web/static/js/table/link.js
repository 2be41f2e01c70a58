// The socket that keeps the table fresh, and comes back by itself.

/** @import { Table } from "../types.js" */

const LONGEST_WAIT = 4000;

/**
 * @param {string} id
 * @param {string | null} token
 * @param {{onTable: (table: Table) => void, onDown: () => void, onRefused: (code: string) => void}} listener
 */
export function link(id, token, listener, failures = 0) {
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  const socket = new WebSocket(`${scheme}://${location.host}/api/tables/${id}/socket`);
  socket.onopen = () => socket.send(JSON.stringify({ token }));
  socket.onmessage = (message) => {
    failures = 0;
    listener.onTable(JSON.parse(message.data));
  };
  socket.onclose = ({ code, reason }) => {
    if (code === 4401 || code === 4404) return listener.onRefused(reason);
    // Leaving the page closes the socket too, and that is no news.
    if (failures) listener.onDown();
    setTimeout(() => link(id, token, listener, failures + 1), Math.min(250 * 2 ** failures, LONGEST_WAIT));
  };
}
