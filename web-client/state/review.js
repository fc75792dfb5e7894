// Finds in an analysis the moves on which a game turned, claiming no more than was proven.
import { otherSide, SECOND_CHOICE_PLY, sideOfPly } from "./rules.js";

/**
 * @typedef {object} TurningPoint
 * @property {number} ply
 * @property {"mistake" | "missed"} kind the move gave the other side a proven win, or left one of its own unplayed
 * @property {string} label
 * @property {string} text what is known of the move
 * @property {Cell[]} hints the moves to consider in its place
 * @property {boolean} areHintsProven
 * @property {string} legend what is known of them
 */

/** @typedef {Pick<Game, "result" | "opening" | "opening_rule">} ReviewedGame */

const HELD = "A dotted mark would have held.";
const WON = "A dotted mark would have won.";
const UNPROVEN = "After a dotted mark, a short search found no forced loss. That is no proof.";

/**
 * @param {AnalysedPosition[]} positions
 * @param {number} ply
 * @returns {TurningPoint | undefined}
 */
function judgeMove(positions, ply) {
  const mover = sideOfPly(ply);
  const other = otherSide(mover);
  const { value: before, best = [], holds = [] } = positions[ply - 1];
  const after = positions[ply].value;
  /** @type {(at: number, side: Side) => boolean} an unproven position between two won ones is of the same win */
  const isInsideWin = (at, side) =>
    !positions[at].holds?.length && positions[at - 1]?.value === side && positions[at + 1]?.value === side;
  const hadWin = `${mover.toUpperCase()} had a forced win before move ${ply}`;
  const proven = { ply, hints: best, areHintsProven: true, legend: before === mover ? WON : HELD };

  if (before === mover && after === other) {
    return {
      ...proven,
      kind: "mistake",
      label: "from won to lost",
      text: `${hadWin}, and was lost after it.`,
    };
  }
  if (before === mover && after === "draw") {
    return { ...proven, kind: "missed", label: "missed win", text: `${hadWin}, and only a draw after it.` };
  }
  if (before === mover && !after && !isInsideWin(ply, mover)) {
    const text = `${hadWin}. None was found after it, though there may be one.`;
    return { ...proven, kind: "missed", label: "may have missed a win", text };
  }
  if (before === "draw" && after === other) {
    return {
      ...proven,
      kind: "mistake",
      label: "losing move",
      text: `Move ${ply} turned a draw into a loss.`,
    };
  }
  if (!before && after === other && !isInsideWin(ply - 1, other)) {
    const text = `After move ${ply}, ${other.toUpperCase()} had a forced win.`;
    const label = "lost from here";
    return { ply, kind: "mistake", label, text, hints: holds, areHintsProven: false, legend: UNPROVEN };
  }
  return undefined;
}

/**
 * @param {ReviewedGame} game one that was won or drawn
 * @param {AnalysedPosition[]} positions from the empty board on, so that `positions[ply]` follows that move
 * @returns {{text: string, points: TurningPoint[], losingMove?: TurningPoint}}
 */
export function review({ result, opening = 0, opening_rule }, positions) {
  // Under swap2, a mark this early may have been laid by either player.
  const blameless = opening_rule ? SECOND_CHOICE_PLY : opening;
  const points = positions.flatMap((_, ply) => (ply > blameless && judgeMove(positions, ply)) || []);
  if (result === "draw") {
    const text =
      points.length > 0 ? "The game was drawn, but there was a win in it." : "No missed win was found.";
    return { text, points };
  }

  const winner = result?.toUpperCase();
  const finalValue = positions.at(-1)?.value ?? positions.at(-2)?.value;
  if (finalValue !== result) return { text: `No forced win for ${winner} was found at the end.`, points };

  const losingMove = points.filter(({ kind, ply }) => kind === "mistake" && sideOfPly(ply) !== result).at(-1);
  if (losingMove) {
    const text = losingMove.areHintsProven ? `Move ${losingMove.ply} lost the game.` : losingMove.text;
    return { text, points, losingMove };
  }
  const since = opening_rule ? "after the first five marks" : "from the start";
  if (positions[blameless]?.value === result) return { text: `${winner} had a forced win ${since}.`, points };
  return { text: "No losing move was found.", points };
}
