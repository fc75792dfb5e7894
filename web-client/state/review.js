// Finds in an analysis the move that lost a game, claiming no more than was proven.
import { SECOND_CHOICE_PLY, sideOfPly } from "./rules.js";

/**
 * @typedef {object} Review
 * @property {string} text
 * @property {number} [ply] the losing move
 * @property {Cell[]} [hints] the moves to consider in its place
 * @property {string} [legend] what is known of them
 */

const PROVEN_LEGEND = "A dotted mark would have held.";
const UNPROVEN_LEGEND = "After a dotted mark, a short search found no forced loss. That is no proof.";

/**
 * @param {Pick<Game, "result" | "opening" | "opening_rule">} game one that a side won
 * @param {AnalysedPosition[]} positions from the empty board on, so that `positions[ply]` follows that move
 * @returns {Review}
 */
export function review({ result, opening = 0, opening_rule }, positions) {
  // Under swap2, a mark this early may have been laid by either player.
  const blameless = opening_rule ? SECOND_CHOICE_PLY : opening;
  const winner = result?.toUpperCase();
  const isWonAfter = (/** @type {number} */ ply) => positions[ply]?.value === result;

  const finalValue = positions.at(-1)?.value ?? positions.at(-2)?.value;
  if (finalValue !== result) return { text: `No forced win for ${winner} was found at the end.` };

  for (let ply = positions.length - 1; ply > blameless; ply--) {
    const gaveTheWinAway = sideOfPly(ply) !== result && !isWonAfter(ply - 1) && isWonAfter(ply);
    if (!gaveTheWinAway) continue;
    const { value, best, holds } = positions[ply - 1];
    if (value) return { ply, hints: best, text: `Move ${ply} lost the game.`, legend: PROVEN_LEGEND };
    // An unproven position between two won ones is part of the same forced win.
    if (holds?.length || !isWonAfter(ply - 2)) {
      const text = `After move ${ply}, ${winner} had a forced win.`;
      return { ply, hints: holds, text, legend: UNPROVEN_LEGEND };
    }
  }
  const since = opening_rule ? "after the first five marks" : "from the start";
  if (isWonAfter(blameless)) return { text: `${winner} had a forced win ${since}.` };
  return { text: "No losing move was found." };
}
