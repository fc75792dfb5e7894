// Making offers, and which ones the server would still take. A `state` does not say, so the tab keeps count.
import { tabStorage } from "../browser/storage.js";
import { send } from "../net/requests.js";
import { movesBy } from "./rules.js";

const REMATCH_OFFERS = 3;
export const MOST_TAKEBACKS = 10;

/** @typedef {Protocol.OfferRequest["what"]} OfferKind */

/**
 * @typedef {object} Tally
 * @property {string} [draw] the occasion of the player's last draw offer
 * @property {string} [takeback] and of their last request for a take-back
 * @property {number} rematches how many they have offered
 */

/** @type {Map<string, Tally>} by storage key, since the browser may refuse to store */
const tallies = new Map();
/** @type {OfferKind | undefined} a refusal does not say what was offered */
let lastOffered;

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

/**
 * It changes with each move of the player's, and with each take-back.
 * @param {Game} game
 */
const occasionOf = (game) => `${game.you && movesBy(game, game.you)}/${game.takebacks ?? 0}`;

/**
 * Offering what the opponent has offered accepts it.
 * @param {Game} game
 * @param {OfferKind} what
 */
export function makeOffer({ game }, what) {
  lastOffered = what;
  send({ type: "offer", game, what });
}

/**
 * Counts an offer of this player's.
 * @param {Game} game
 * @param {Protocol.What} [what] the last that this tab made, unless given
 */
export function countOffer(game, what = lastOffered) {
  const tally = tallyOf(game);
  if (what === "rematch") tally.rematches++;
  if (what === "draw" || what === "takeback") tally[what] = occasionOf(game);
  tallies.set(keyOf(game), tally);
  tabStorage.write(keyOf(game), JSON.stringify(tally));
}

/**
 * @param {Game} game
 * @param {OfferKind} what
 */
export function hasOfferLeft(game, what) {
  const tally = tallyOf(game);
  if (what === "rematch") return tally.rematches < REMATCH_OFFERS;
  if (what === "takeback" && game.takebacks === MOST_TAKEBACKS) return false;
  return tally[what] !== occasionOf(game);
}
