// The seats that this device remembers.

const SEAT = "cardnight:seat:";

/**
 * @param {string} id
 * @param {string} token
 */
export function rememberSeat(id, token) {
  try {
    localStorage.setItem(SEAT + id, JSON.stringify({ format: 1, token, since: Date.now() }));
  } catch {
    throw new Error(
      "This browser will not let the page remember your seat. Allow site data, then try again.",
    );
  }
}

/** @param {string} key */
function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} id
 * @returns {string | null}
 */
export function tokenFor(id) {
  return recall(SEAT + id)?.token ?? null;
}

/** The ids of the tables that were not over when last seen, newest first. */
export function openTables() {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(SEAT) && recall(key) && !recall(key).over)
      .sort((a, b) => recall(b).since - recall(a).since)
      .map((key) => key.slice(SEAT.length));
  } catch {
    return [];
  }
}

/**
 * The seat is kept, so that the finished game can still be looked at.
 * @param {string} id
 */
export function markOver(id) {
  const seat = recall(SEAT + id);
  if (seat) localStorage.setItem(SEAT + id, JSON.stringify({ ...seat, over: true }));
}

/** @param {string} id */
export function seatedSince(id) {
  return new Date(recall(SEAT + id)?.since);
}
