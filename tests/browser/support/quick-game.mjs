// Brings a quick game from `site.paired()`, whose sides are random, to a known turn.
import { play, status } from "./page.mjs";

/** An order of cells, counted from 1, in which nobody wins before the last. */
const CELLS = ["11", "22", "12", "13", "31", "21", "23", "32", "33"];

/** Plays on until `plies` moves are made, and then one more if it is not `turn`'s move: "page" or "rival". */
export async function playUntil(table, plies, turn) {
  const { page, rival, game, side } = table;
  table.ply ??= 0;
  const toMove = () => ((table.ply % 2 ? "o" : "x") === side ? "page" : "rival");
  while (table.ply < plies || toMove() !== turn) {
    const [row, col] = CELLS[table.ply];
    if (toMove() === "page") await play(page, row, col);
    else rival.send({ type: "move", game, row: row - 1, col: col - 1 });
    await rival.next({ type: "moved", game, ply: ++table.ply });
  }
  await status(page, turn === "page" ? "Your turn" : "Waiting for");
}
