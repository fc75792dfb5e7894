// A second home for the player's token. Safari empties storage after a week away, but spares a server's cookie.

const PATH = "api/identity/token";

/**
 * @param {AbortSignal} [signal]
 * @returns {Promise<string | undefined>} "" if there is none, and undefined if the server could not be asked
 */
export async function readTokenCookie(signal) {
  try {
    const response = await fetch(PATH, { cache: "no-store", signal });
    return response.ok ? ((await response.json()).token ?? "") : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} token
 * @returns {Promise<boolean>} whether the server answered with the cookie
 */
export function writeTokenCookie(token) {
  return fetch(PATH, { method: "PUT", body: token }).then(
    (response) => response.ok,
    () => false,
  );
}
