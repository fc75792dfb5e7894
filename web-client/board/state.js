// What one board shows and allows, with no DOM in it.

/**
 * @typedef {object} Mark
 * @property {Cell} cell
 * @property {Side} side
 * @property {"pending" | "hint" | "mistake"} [look] the first two are not played, so their cells count as empty
 */

/**
 * @typedef {object} Position
 * @property {Mark[]} marks of two on one cell, the later is shown
 * @property {Cell} [lastMove]
 * @property {Cell[]} [winningLine]
 * @property {{side: Side, legalMoves: Cell[]}} [turn] given while the user may move
 */

/** @type {(a: Cell | undefined, b: Cell | undefined) => boolean} */
export const isSameCell = (a, b) => a?.[0] === b?.[0] && a?.[1] === b?.[1];

/** @param {Cell} cell */
export const describeCell = ([row, col]) => `Row ${row + 1}, column ${col + 1}`;

export class BoardState {
  /** @type {Map<number, Mark>} by the index of the cell */
  marks = new Map();
  /** @type {Cell | undefined} */
  lastMove;
  /** @type {Cell[]} */
  winningLine = [];
  /** @type {Side | undefined} the side that the user may move for now */
  mover;
  /** @type {{move: Cell, aimed: boolean} | undefined} the move under the mouse, or aimed at by a first tap */
  preview;
  /** @type {Set<number>} */
  #legalMoves = new Set();

  /** @param {import("./shapes.js").Shape} shape */
  constructor({ rows, cols }) {
    this.rows = rows;
    this.cols = cols;
    /** @type {Cell} where the keyboard is */
    this.cursor = [Math.floor(rows / 2), Math.floor(cols / 2)];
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

  /** @param {Position} position */
  setPosition({ marks, lastMove, winningLine = [], turn }) {
    const moverChanged = turn?.side !== this.mover;
    this.marks = new Map(marks.map((mark) => [this.indexOf(mark.cell), mark]));
    this.lastMove = lastMove;
    this.winningLine = winningLine;
    this.mover = turn?.side;
    this.#legalMoves = new Set(turn?.legalMoves.map((cell) => this.indexOf(cell)));
    if (moverChanged || (this.preview && !this.moveFor(this.preview.move))) this.preview = undefined;
  }

  /**
   * The legal move that choosing this cell means, if any.
   * @param {Cell} cell
   */
  moveFor(cell) {
    return this.#legalMoves.has(this.indexOf(cell)) ? cell : undefined;
  }

  /**
   * @param {Cell | undefined} cell
   * @param {{aimed: boolean}} options
   */
  pointAt(cell, { aimed }) {
    const move = cell && this.moveFor(cell);
    this.preview = move && { move, aimed };
  }

  /** @param {Cell} cell */
  isAimedAt(cell) {
    return this.preview?.aimed === true && isSameCell(this.preview.move, this.moveFor(cell));
  }

  /** @param {Cell} cell may be off the board, and then the cursor stops at the edge */
  moveCursor([row, col]) {
    this.cursor = [Math.max(0, Math.min(this.rows - 1, row)), Math.max(0, Math.min(this.cols - 1, col))];
  }
}
