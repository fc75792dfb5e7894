// The players that this browser was before it took a private link, so that it can be them again.
import { browserStorage } from "../browser/storage.js";

/** @typedef {{token: string, name: string}} FormerPlayer */

const KEY = "former-players";

/** @returns {FormerPlayer[]} the latest first */
export function formerPlayers() {
  return [...new URLSearchParams(browserStorage.read(KEY))].map(([token, name]) => ({ token, name }));
}

/** @param {FormerPlayer} player */
export function keepFormerPlayer(player) {
  const others = formerPlayers().filter(({ token }) => token !== player.token);
  const entries = [player, ...others].map(({ token, name }) => [token, name]);
  browserStorage.write(KEY, `${new URLSearchParams(entries)}`);
}
