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

const PATIENCE = 15000;

/**
 * A POST if there is a body, else a GET.
 * @param {string} path
 * @param {string | null} token
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function request(path, token, body) {
  const headers = new Headers({ "Content-Type": "application/json" });
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), PATIENCE);
  try {
    const method = body ? "POST" : "GET";
    const options = { method, headers, body: body && JSON.stringify(body), signal: abort.signal };
    const response = await fetch(`/api/tables${path}`, options);
    const answer = await response.json();
    if (!response.ok) throw new Refusal(answer.code, answer.message);
    return answer;
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(
      "unreachable",
      "The table could not be reached. Check your connection, then try again.",
    );
  } finally {
    clearTimeout(timer);
  }
}

/** @param {unknown} error */
export function sentenceOf(error) {
  return error instanceof Error ? error.message : String(error);
}
