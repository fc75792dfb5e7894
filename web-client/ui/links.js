// The addresses of views, as routes.js reads them.

export const HOME_LINK = "#/";
export const PROFILE_LINK = "#/me";
export const LEADERBOARD_LINK = "#/leaderboard";

/** @param {string} id */
export const gameLink = (id) => `#/g/${id}`;

/** @param {string} id */
export const playerLink = (id) => `#/p/${id}`;

/**
 * @param {string} game
 * @param {number} [ply] how many of its moves are on the board at first
 */
export const analysisLink = (game, ply) => `#/analysis/g/${game}${ply === undefined ? "" : `/${ply}`}`;

/**
 * @param {string} link of a view whose route ends in "/:filters"
 * @param {Record<string, string>} filters empty ones are left out
 */
export function withFilters(link, filters) {
  const query = `${new URLSearchParams(Object.entries(filters).filter(([, value]) => value))}`;
  return query ? `${link}/?${query}` : link;
}

/** @param {string} id */
export const tournamentLink = (id) => `#/t/${id}`;

/** @param {string} id a tournament's */
export const bigScreenLink = (id) => `#/screen/${id}`;

/** @param {string} id a tournament's */
export const runAgainLink = (id) => `#/host/${id}`;

/** @param {string} link from its "#" on */
export const wholeAddress = (link) => location.origin + location.pathname + link;

/** @param {string} token safe after the "#", which browsers never send to the server */
export const privateLink = (token) => `#/key/${token}`;
