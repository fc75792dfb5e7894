// The players that this browser was before it took a private link, so that it can be them again.
import { browserStorage } from "../browser/storage.js";

/** @typedef {{token: string, name: string}} FormerPlayer */

const KEY = "former-players";

/** @returns {FormerPlayer[]} the latest first */
export function formerPlayers() {
  return [...new URLSearchParams(browserStorage.read(KEY))].map(([token, name]) => ({ token, name }));
}

/** @param {FormerPlayer[]} players */
function store(players) {
  browserStorage.write(KEY, `${new URLSearchParams(players.map(({ token, name }) => [token, name]))}`);
}

/** @param {string} token */
export const formerPlayersBut = (token) => formerPlayers().filter((player) => player.token !== token);

/** @param {FormerPlayer} player */
export const keepFormerPlayer = (player) => store([player, ...formerPlayersBut(player.token)]);

/** @param {string} token */
export function forgetFormerPlayer(token) {
  const others = formerPlayersBut(token);
  if (others.length < formerPlayers().length) store(others);
}
