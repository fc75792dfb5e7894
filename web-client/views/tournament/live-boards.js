// Small boards of a few of a tournament's running games.
import { byId, updateChildren } from "../../browser/dom.js";
import { repeatEvery } from "../../browser/events.js";
import { send } from "../../net/requests.js";
import { isOnline } from "../../net/socket.js";
import { games, unwatchGame } from "../../state/games.js";
import { gamePreview } from "../../ui/previews.js";

const BOARDS = 6;
// Bots can finish hundreds of games a second, so the boards keep their own pace.
const CHOOSE_INTERVAL_MS = 1000;
const DRAW_INTERVAL_MS = 250;

/**
 * A game that still runs keeps its place, and the other places get new ones.
 * @param {string[]} watched
 * @param {string[]} running
 */
function chooseGames(watched, running) {
  const unwatched = running.filter((id) => !watched.includes(id));
  const chosen = [];
  for (let place = 0; place < BOARDS; place++) {
    const id = running.includes(watched[place]) ? watched[place] : unwatched.shift();
    if (id) chosen.push(id);
  }
  return chosen;
}

/** @param {AbortSignal} signal */
export function createLiveBoards(signal) {
  /** @type {string[]} */
  let running = [];
  /** @type {string[]} */
  let watched = [];
  /** @type {Game[]} */
  let shown = [];

  function watchRunningGames() {
    if (!isOnline()) return;
    const chosen = chooseGames(watched, running);
    for (const id of watched) if (!chosen.includes(id)) unwatchGame(id);
    // A reconnection forgets the games that were watched.
    for (const id of chosen) if (!watched.includes(id) || !games.has(id)) send({ type: "watch", game: id });
    watched = chosen;
  }

  function draw() {
    // A board stays until the next game for its place has arrived.
    shown = watched.map((id, place) => games.get(id) ?? shown[place]).filter(Boolean);
    updateChildren(byId("live"), shown.map(gamePreview));
  }

  repeatEvery(CHOOSE_INTERVAL_MS, watchRunningGames, signal);
  repeatEvery(DRAW_INTERVAL_MS, draw, signal);
  signal.addEventListener("abort", () => watched.forEach(unwatchGame));

  return {
    /** @param {Tournament} tournament */
    update({ live }) {
      running = live;
      if (watched.length === 0) watchRunningGames();
    },
  };
}
