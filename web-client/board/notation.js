// The names of cells, which are those that `inarow judge` reads: h8, with a1 at the bottom left. A board with
// more columns than there are letters has pairs instead: row and column, from 0,0 at the top left.

/** @import { Shape } from "./shapes.js" */

export const LETTERS = "abcdefghijklmnopqrstuvwxyz";

/** @param {Shape} shape */
export const isLettered = ({ cols }) => cols <= LETTERS.length;

/** @type {(row: number, shape: Shape) => string} */
export const nameRow = (row, shape) => `${isLettered(shape) ? shape.rows - row : row}`;

/** @type {(col: number, shape: Shape) => string} */
export const nameColumn = (col, shape) => (isLettered(shape) ? LETTERS[col] : `${col}`);

/** @type {(cell: Cell, shape: Shape) => string} */
export const nameCell = ([row, col], shape) =>
  isLettered(shape) ? nameColumn(col, shape) + nameRow(row, shape) : `${row},${col}`;

/** @param {Cell} cell as a screen reader hears it. Programs that drive the page find cells by these words */
export const describeCell = ([row, col]) => `Row ${row + 1}, column ${col + 1}`;
