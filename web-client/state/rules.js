// What the page knows of the rules. The server judges every move; this is only for drawing.

/** @type {readonly Side[]} */
export const SIDES = ["x", "o"];
/** How many marks are on the board at each of swap2's choices. */
export const FIRST_CHOICE_PLY = 3;
export const SECOND_CHOICE_PLY = 5;
/** Piskvork's format knows only five in a row. */
const PSQ_K = 5;
/** SGF has a letter for this many rows and columns. */
const LARGEST_SGF_SIZE = 52;

/** @type {(side: Side) => Side} */
export const otherSide = (side) => (side === "x" ? "o" : "x");

/** @type {(ply: number) => Side} whose mark the move with this number is, counting from 1 */
export const sideOfPly = (ply) => (ply % 2 === 1 ? "x" : "o");

/** @type {(game: {moves: Cell[]}, side: Side) => number} */
export const movesBy = ({ moves }, side) => Math.floor((moves.length + (side === "x" ? 1 : 0)) / 2);

/** @type {(game: {moves: Cell[]}) => Side} in a swap2 opening, not always that of the seat to act */
export const nextMark = ({ moves }) => sideOfPly(moves.length + 1);

/** @param {Game} game a given opening is nobody's move, and a swap2 choice is its maker's */
export function haveBothMoved({ ply, opening = 0, opening_rule, phase, turn, opener, players }) {
  if (!opening_rule) return ply - opening >= 2;
  // With all three marks given, it is the opener who acts last.
  if (opening === FIRST_CHOICE_PLY) return !phase && ply >= (players.o?.id === opener ? 4 : 5);
  return ply === FIRST_CHOICE_PLY ? turn !== null && phase !== "choose" : ply > FIRST_CHOICE_PLY;
}

/** @param {Game} game given marks are nobody's, and swap2's first five may be either player's */
export function hasMoveToTakeBack({ ply, you, opening = 0, opening_rule }) {
  const myLastPly = sideOfPly(ply) === you ? ply : ply - 1;
  return myLastPly > Math.max(opening, opening_rule ? SECOND_CHOICE_PLY : 0);
}

/** @type {(moves: Cell[]) => {cell: Cell, side: Side}[]} */
export const marksOf = (moves) => moves.map((cell, index) => ({ cell, side: sideOfPly(index + 1) }));

/**
 * The cells that the next mark may take.
 * @param {Rules & Pick<Game, "moves" | "forbidden" | "phase">} game
 */
export function legalMoves({ rows, cols, gravity, moves, forbidden = [], phase }) {
  if (phase === "choose") return [];
  const taken = new Set([...moves, ...forbidden].map(([row, col]) => row * cols + col));
  /** @type {Cell[]} */
  const free = [];
  for (let row = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) {
      const wouldFall = gravity && row < rows - 1 && !taken.has((row + 1) * cols + col);
      if (!wouldFall && !taken.has(row * cols + col)) free.push([row, col]);
    }
  }
  return free;
}

/** @type {(rules: Rules) => boolean} */
export const fitsSgf = ({ rows, cols }) => Math.max(rows, cols) <= LARGEST_SGF_SIZE;

/** @type {(rules: Rules) => boolean} */
export const fitsPsq = ({ k, gravity }) => k === PSQ_K && !gravity;
