// One entrant's result in one game, as the crosstable shows it, and the legend of its letters.
import { element } from "../../../browser/dom.js";
import { describeReason } from "../../../ui/endings.js";
import { gameLink } from "../../../ui/links.js";

/** What is written after a result that was not decided on the board. */
const LETTERS = {
  F: "forfeit: not played, no first move, or walked away from",
  R: "forfeit: removed by the host",
  L: "forfeit: the loser left the tournament",
  T: "the loser ran out of time",
  C: "the loser’s program crashed",
  H: "the loser’s program hung",
  I: "the loser’s program tried an illegal move",
};
/** @typedef {keyof typeof LETTERS} Letter */

/** @type {Partial<Record<Protocol.Detail, Letter>>} */
const LETTER_OF_DETAIL = { removed: "R", left: "L", crash: "C", hang: "H", illegal_move: "I" };

/**
 * @param {TournamentResult} game
 * @param {Standing[]} losers the rows of those who did not win or draw it
 * @returns {Letter | undefined}
 */
export function letterOf({ reason, detail }, losers) {
  if (reason === "time") return "T";
  // A game that never started does not say why, but its loser's row does.
  if (detail === "forfeit" && losers.every(({ state }) => state === "removed")) return "R";
  return (detail && LETTER_OF_DETAIL[detail]) ?? (reason === "abandoned" ? "F" : undefined);
}

/**
 * @param {Protocol.Result} result
 * @param {Side} side
 */
function pointsFor(result, side) {
  if (result === "aborted") return "–";
  if (result === "draw") return "½";
  return result === side ? "1" : "0";
}

/**
 * @param {TournamentResult} game
 * @param {object} seen
 * @param {Tournament} seen.tournament
 * @param {Side} seen.side whose result it is
 * @param {Standing} seen.player
 * @param {Standing} seen.opponent
 * @param {Letter} [seen.letter]
 */
export function resultLink(game, { tournament: { tournament, k, rule }, side, player, opponent, letter }) {
  const points = pointsFor(game.result, side);
  const pairing = `${player.player.name} as ${side.toUpperCase()} against ${opponent.player.name}`;
  const label = `${points}: ${pairing}. ${describeReason({ ...game, tournament, k, rule })}`;
  const attributes = { href: gameLink(game.game), "aria-label": label, title: label };
  const link = element("a", attributes, points, letter && element("sup", {}, letter));
  link.classList.toggle("won", game.result === side);
  return link;
}

/** @param {Set<Letter | undefined>} used */
export function legendEntries(used) {
  return Object.entries(LETTERS).filter(([letter]) => used.has(/** @type {Letter} */ (letter)));
}
