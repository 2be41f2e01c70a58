// The server's HTTP routes.

export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

const PATIENCE = 10000;
const PATIENCE_FOR_A_FILE = 120000;

/**
 * @param {string} path Below /api.
 * @param {string | null} token
 * @param {object} [body] Sent as JSON, unless it is a file.
 * @param {string} [method] By default a POST if there is a body, else a GET.
 * @returns {Promise<any>}
 */
export async function request(path, token, body, method = body ? "POST" : "GET") {
  const headers = new Headers({ "Content-Type": "application/json" });
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), body instanceof Blob ? PATIENCE_FOR_A_FILE : PATIENCE);
  try {
    const options = {
      method,
      headers,
      body: body instanceof Blob ? body : body && JSON.stringify(body),
      signal: abort.signal,
    };
    const response = await fetch(`/api${path}`, options);
    if (response.status === 204) return null;
    const answer = await response.json();
    if (response.ok) return answer;
    // Without a code it is a proxy's answer, not the table's.
    throw answer.code && answer.message ? new Refusal(answer.code, answer.message) : new Error();
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(
      "unreachable",
      "The server could not be reached. Check your connection, then try again.",
    );
  } finally {
    clearTimeout(timer);
  }
}

/** @param {unknown} error */
export function sentenceOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error */
export function codeOf(error) {
  return error instanceof Refusal ? error.code : "";
}
