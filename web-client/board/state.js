// What one board shows and allows, with no DOM in it.

/**
 * @typedef {"pending" | "forbidden" | "hint" | "guess" | "mistake" | "missed"} Look a hint is proven, and a guess
 *   is not. Only the last two are of marks that were played
 */

/**
 * @typedef {object} Mark
 * @property {Cell} cell
 * @property {Side} side
 * @property {Look} [look]
 * @property {number} [number] written on it
 */

/**
 * @typedef {object} Position
 * @property {Mark[]} marks of two on one cell, the later is shown
 * @property {Cell} [lastMove]
 * @property {Cell[]} [winningLine]
 * @property {{side: Side, legalMoves: Cell[]}} [turn] given while the user may move
 * @property {boolean} [coordinates] whether rows and columns are named on the board
 */

/** @type {(a: Cell | undefined, b: Cell | undefined) => boolean} */
export const isSameCell = (a, b) => a?.[0] === b?.[0] && a?.[1] === b?.[1];

/** @type {(mark: Mark | undefined) => mark is Mark} */
export const isPlayed = (mark) => mark !== undefined && [undefined, "mistake", "missed"].includes(mark.look);

export class BoardState {
  /** @type {Map<number, Mark>} by the index of the cell */
  marks = new Map();
  /** @type {Cell | undefined} */
  lastMove;
  /** @type {Cell[]} */
  winningLine = [];
  /** @type {Side | undefined} the side that the user may move for now */
  mover;
  /** @type {{cell: Cell, aimed: boolean} | undefined} under the mouse, or aimed at by a first tap */
  #pointed;
  /** @type {Map<number, Cell>} by their targets */
  #legalMoves = new Map();

  /** @param {import("./shapes.js").Shape} shape */
  constructor({ rows, cols, gravity = false }) {
    this.rows = rows;
    this.cols = cols;
    this.gravity = gravity;
    /** @type {Cell} where the keyboard is */
    this.cursor = [gravity ? rows - 1 : Math.floor(rows / 2), Math.floor(cols / 2)];
  }

  /** @param {Cell} cell */
  indexOf([row, col]) {
    return row * this.cols + col;
  }

  /**
   * @param {number} index
   * @returns {Cell}
   */
  cellAt(index) {
    return [Math.floor(index / this.cols), index % this.cols];
  }

  /** @param {Cell} cell under gravity, all the cells of a column mean one move */
  #targetOf(cell) {
    return this.gravity ? cell[1] : this.indexOf(cell);
  }

  /** The move that is pointed at, if any. */
  get preview() {
    const move = this.#pointed && this.moveFor(this.#pointed.cell);
    return move && { move, aimed: this.#pointed?.aimed };
  }

  /** @param {Position} position */
  setPosition({ marks, lastMove, winningLine = [], turn }) {
    const moverChanged = turn?.side !== this.mover;
    this.marks = new Map(marks.map((mark) => [this.indexOf(mark.cell), mark]));
    this.lastMove = lastMove;
    this.winningLine = winningLine;
    this.mover = turn?.side;
    this.#legalMoves = new Map(turn?.legalMoves.map((cell) => [this.#targetOf(cell), cell]));
    if (this.#pointed?.aimed && (moverChanged || !this.preview)) this.#pointed = undefined;
  }

  /**
   * The legal move that choosing this cell means, if any.
   * @param {Cell} cell
   */
  moveFor(cell) {
    return this.#legalMoves.get(this.#targetOf(cell));
  }

  /**
   * @param {Cell | undefined} cell
   * @param {{aimed: boolean}} options
   */
  pointAt(cell, { aimed }) {
    this.#pointed = cell && { cell, aimed };
  }

  /** @param {Cell} cell */
  isAimedAt(cell) {
    return this.preview?.aimed === true && isSameCell(this.preview.move, this.moveFor(cell));
  }

  /** @param {number} col */
  describeColumn(col) {
    const sides = [];
    for (let row = this.rows - 1; row >= 0; row--) {
      const mark = this.marks.get(this.indexOf([row, col]));
      if (isPlayed(mark)) sides.push(mark.side.toUpperCase());
    }
    if (sides.length === 0) return "The column is empty.";
    return `${sides.length === this.rows ? "The column is full. " : ""}From the bottom: ${sides.join(", ")}.`;
  }

  /** @param {Cell} cell may be off the board, and then the cursor stops at the edge */
  moveCursor([row, col]) {
    this.cursor = [Math.max(0, Math.min(this.rows - 1, row)), Math.max(0, Math.min(this.cols - 1, col))];
  }
}
