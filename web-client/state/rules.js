// What the page knows of the rules. The server judges every move; this is only for drawing.

/** @type {readonly Side[]} */
export const SIDES = ["x", "o"];

/** @type {(side: Side) => Side} */
export const otherSide = (side) => (side === "x" ? "o" : "x");

/** @type {(ply: number) => Side} whose mark the move with this number is, counting from 1 */
export const sideOfPly = (ply) => (ply % 2 === 1 ? "x" : "o");

/** @type {(game: {moves: Cell[]}, side: Side) => number} */
export const movesBy = ({ moves }, side) => Math.floor((moves.length + (side === "x" ? 1 : 0)) / 2);

/** @type {(game: {moves: Cell[], opening?: number}) => boolean} a given opening is nobody's move */
export const haveBothMoved = ({ moves, opening = 0 }) => moves.length - opening >= 2;

/** @type {(settings: {size: number}) => {rows: number, cols: number}} */
export const shapeOf = ({ size }) => ({ rows: size, cols: size });

/** @type {(moves: Cell[]) => {cell: Cell, side: Side}[]} */
export const marksOf = (moves) => moves.map((cell, index) => ({ cell, side: sideOfPly(index + 1) }));

/**
 * The cells that the side to move may play.
 * @param {{size: number, moves: Cell[]}} game
 */
export function legalMoves(game) {
  const { rows, cols } = shapeOf(game);
  const taken = new Set(game.moves.map(([row, col]) => row * cols + col));
  /** @type {Cell[]} */
  const free = [];
  for (let row = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) {
      if (!taken.has(row * cols + col)) free.push([row, col]);
    }
  }
  return free;
}
