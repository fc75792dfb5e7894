// The server's HTTP routes. Each gives undefined on a failure, and its caller decides what to say.

/** The statuses that asking again would not change. They give null. */
const REFUSALS = [400, 404];

/**
 * @param {string} path relative, so that the server can live under any path
 * @param {Record<string, unknown>} [query] empty values are left out
 */
export async function getJson(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => (value ?? "") !== "");
  const search = new URLSearchParams(given.map(([name, value]) => [name, `${value}`]));
  try {
    const response = await fetch(given.length > 0 ? `${path}?${search}` : path);
    if (REFUSALS.includes(response.status)) return null;
    return response.ok ? await response.json() : undefined;
  } catch {
    return undefined;
  }
}

/** @type {(game: string) => Promise<Protocol.StateMessage | null | undefined>} */
export const fetchGame = (game) => getJson(`api/games/${game}`);

/** @type {(query: GamesQuery) => Promise<GameList | null | undefined>} */
export const fetchGames = (query) => getJson("api/games", query);

/** @type {(query: LeaderboardQuery) => Promise<Leaderboard | null | undefined>} */
export const fetchLeaderboard = (query) => getJson("api/leaderboard", query);

/** @type {(player: string) => Promise<PlayerRecord | null | undefined>} */
export const fetchPlayer = (player) => getJson(`api/players/${encodeURIComponent(player)}`);

/**
 * @param {string} text posted, so that a private link stays out of logs
 * @returns {Promise<string | undefined>} SVG
 */
export async function fetchQrCode(text) {
  try {
    const response = await fetch("api/qr", { method: "POST", body: text });
    return response.ok ? await response.text() : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Whether the server would give this page again just now.
 * @param {AbortSignal} [signal]
 */
export function isPageServed(signal) {
  return fetch(".", { method: "HEAD", cache: "no-store", signal }).then(
    (response) => response.ok,
    () => false,
  );
}
