// The computer gives no advice on a game that this player is playing against somebody. It is a courtesy and no
// barrier, since anyone can ask the server about any position.
import { isSameCell } from "../../board/state.js";
import { games } from "../../state/games.js";
import { haveSameRules } from "../../state/presets.js";
import { movesTo } from "./tree.js";

/**
 * Whether the study was opened from such a game, or its board goes on from that game's position.
 * @param {import("./tree.js").Study} study
 */
export function isMyRunningGame({ rules, node, game: source }) {
  const shown = movesTo(node);
  return [...games.values()].some((game) => {
    if (!game.you || game.status !== "playing" || game.kind === "computer") return false;
    const goesOnFromIt =
      game.moves.length > 0 && game.moves.every((cell, ply) => isSameCell(cell, shown[ply]));
    return game.game === source || (haveSameRules(game, rules) && goesOnFromIt);
  });
}
