// The HTTP routes for studying a game. Their callers tell a busy server from a refusal, so a failure says which.

/**
 * @typedef {object} Failure
 * @property {number} status 0 if the server could not be reached
 * @property {string} message the server's, if it gave one
 * @property {boolean} mayPass whether the same request may succeed later
 * @property {number} waitMs how long the server asks to be left alone
 */

/**
 * @template T
 * @typedef {{value: T, failure?: undefined} | {value?: undefined, failure: Failure}} Answer
 */

/**
 * @param {string} path
 * @param {BodyInit} [body] is posted
 * @param {"json" | "blob"} [type] of the value
 * @returns {Promise<Answer<any>>}
 */
export async function ask(path, body, type = "json") {
  try {
    const response = await fetch(path, body === undefined ? {} : { method: "POST", body });
    if (response.ok) return { value: await response[type]() };
    const { status, headers } = response;
    // A proxy's refusal is not our JSON.
    const { message = `The server answered ${status}.` } = await response.json().catch(() => ({}));
    const waitMs = 1000 * (Number(headers.get("Retry-After")) || 0);
    return { failure: { status, message, mayPass: status === 429 || status >= 500, waitMs } };
  } catch {
    return { failure: { status: 0, message: "", mayPass: true, waitMs: 0 } };
  }
}

/** @param {Failure} failure */
export function describeFailure({ status, mayPass, message }) {
  if (!mayPass) return message;
  return status === 0 ? "The server can’t be reached." : "The server is busy.";
}

/** @type {(game: string) => Promise<Answer<Analysis>>} */
export const fetchReview = (game) => ask(`api/games/${game}/analysis`);
