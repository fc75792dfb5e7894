// The board of a study, with the computer's advice on it.
import { createBoard } from "../../board/board.js";
import { nameCell } from "../../board/notation.js";
import { isSameCell } from "../../board/state.js";
import { legalMoves, sideOfPly } from "../../state/rules.js";
import { announce, toast } from "../../ui/page.js";
import { positionAfter } from "../../ui/stepping.js";
import { adviceOf } from "./evaluation.js";
import { movesTo } from "./tree.js";

const FOULS = "it makes six or more in a row, two fours or two open threes";

/**
 * @param {HTMLElement} container
 * @param {Rules} rules
 * @param {(cell: Cell) => void} onMove
 */
export function createStudyBoard(container, rules, onMove) {
  /** @type {Cell[]} */
  let forbidden = [];

  /** @param {Cell} cell */
  function explainRefusal(cell) {
    if (rules.gravity) toast("That column is full.");
    else if (!forbidden.some((point) => isSameCell(point, cell))) announce("That cell is taken.");
    else toast(`X may not play ${nameCell(cell, rules)}: ${FOULS}.`);
  }

  const board = createBoard(container, { ...rules, onMove, onIllegalMove: explainRefusal });

  /**
   * @param {import("./tree.js").MoveNode} node
   * @param {import("./knowledge.js").Knowledge} knowledge
   * @param {Cell[]} preview moves to show faintly, in place of the advice
   */
  function draw(node, { facts, evaluation, isPlayable }, preview) {
    const moves = movesTo(node);
    const side = sideOfPly(node.ply + 1);
    const position = positionAfter(moves);
    const { marks } = position;
    forbidden = facts?.forbidden ?? [];
    for (const cell of forbidden) marks.push({ cell, side, look: "forbidden" });
    for (const [index, cell] of preview.entries()) {
      const ply = node.ply + 1 + index;
      marks.push({ cell, side: sideOfPly(ply), look: "pending", number: ply });
    }
    if (evaluation && preview.length === 0) {
      const { cells, look } = adviceOf(evaluation, side);
      for (const cell of cells) marks.push({ cell, side, look });
    }
    const turn = isPlayable ? { side, legalMoves: legalMoves({ ...rules, moves, forbidden }) } : undefined;
    board.setPosition({ ...position, winningLine: facts?.line, turn });
  }

  return { draw, focus: board.focus, destroy: board.destroy };
}
