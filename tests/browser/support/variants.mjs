// The settings of the named games, and positions in them.

export const CONNECT4 = { rows: 6, cols: 7, k: 4, gravity: true };
export const RENJU = { size: 15, k: 5, rule: "renju" };
export const SWAP2 = { size: 15, k: 5, rule: "exact", opening_rule: "swap2" };

/** Turns "row,col row,col", counted from 1 as on the page, into the protocol's cells. */
export const cellsOf = (text) => text.split(/\s+/).map((cell) => cell.split(",").map((at) => at - 1));

/** X wins on a diagonal. */
export const CONNECT4_WIN = cellsOf("6,2 6,3 5,3 6,4 5,4 6,5 4,4 5,5 6,6 4,5 3,5");

/** Leaves x to move, with a double three at 8,8, a double four at 12,12 and an overline at 2,4. */
export const RENJU_FOULS = cellsOf(`8,6 15,1 8,7 15,3 6,8 15,5 7,8 15,7
  12,9 12,8 12,10 8,12 12,11 13,1 9,12 13,3 10,12 11,1 11,12 11,3
  2,1 4,15 2,2 6,15 2,3 2,15 2,5 2,13 2,6 4,13`);
