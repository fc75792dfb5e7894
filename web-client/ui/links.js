// The addresses of views, as routes.js reads them.

export const HOME_LINK = "#/";
export const PROFILE_LINK = "#/me";

/** @param {string} id */
export const gameLink = (id) => `#/g/${id}`;

/** @param {string} id */
export const tournamentLink = (id) => `#/t/${id}`;

/** @param {string} token safe after the "#", which browsers never send to the server */
export const privateLink = (token) => `#/key/${token}`;
