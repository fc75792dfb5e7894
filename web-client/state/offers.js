// Which offers the server would still take from this player. A `state` does not say, so the tab keeps count.
import { tabStorage } from "../browser/storage.js";
import { movesBy } from "./rules.js";

const REMATCH_OFFERS = 3;

/**
 * @typedef {object} Tally
 * @property {number} [drawAfter] how many moves the player had made at their last draw offer
 * @property {number} rematches how many they have offered
 */

/** @type {Map<string, Tally>} by storage key, since the browser may refuse to store */
const tallies = new Map();

/** @param {Game} game */
const keyOf = ({ game, you }) => `offers/${game}/${you}`;

/**
 * @param {Game} game
 * @returns {Tally}
 */
function tallyOf(game) {
  const key = keyOf(game);
  return tallies.get(key) ?? JSON.parse(tabStorage.read(key) || '{"rematches":0}');
}

/** @param {Game} game */
const myMoves = (game) => (game.you ? movesBy(game, game.you) : 0);

/**
 * Counts an offer of this player's.
 * @param {Game} game
 * @param {Protocol.What} what
 */
export function countOffer(game, what) {
  const tally = tallyOf(game);
  if (what === "draw") tally.drawAfter = myMoves(game);
  else tally.rematches++;
  tallies.set(keyOf(game), tally);
  tabStorage.write(keyOf(game), JSON.stringify(tally));
}

/**
 * @param {Game} game
 * @param {Protocol.What} what
 */
export function hasOfferLeft(game, what) {
  const { drawAfter, rematches } = tallyOf(game);
  return what === "draw" ? drawAfter !== myMoves(game) : rematches < REMATCH_OFFERS;
}
