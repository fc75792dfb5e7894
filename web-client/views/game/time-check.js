// While time runs, asks for the game now and then. Nothing else tells of a server that has stopped or can't write.
import { repeatEvery } from "../../browser/events.js";
import { send } from "../../net/requests.js";
import { isOnline } from "../../net/socket.js";
import { leastTimeLeftMs } from "../../state/times.js";

const TICK_MS = 250;
/** The less time is left, the more often it asks: after a quarter of it, within these bounds. */
const SHORTEST_PAUSE_MS = 750;
const LONGEST_PAUSE_MS = 4000;

/**
 * @param {() => Game} currentGame
 * @param {AbortSignal} signal
 */
export function keepCheckingTimes(currentGame, signal) {
  function check() {
    const game = currentGame();
    const leftMs = leastTimeLeftMs(game);
    if (leftMs === Infinity || game.askedAt || !isOnline()) return;
    const pauseMs = Math.max(SHORTEST_PAUSE_MS, Math.min(LONGEST_PAUSE_MS, leftMs / 4));
    if (Date.now() - game.heardAt < pauseMs) return;
    game.askedAt = Date.now();
    send({ type: "watch", game: game.game });
  }
  repeatEvery(TICK_MS, check, signal);
}
