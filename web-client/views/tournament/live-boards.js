// Small boards of a few of a tournament's running games.
import { byId, element, setText, setVisible } from "../../browser/dom.js";
import { repeatEvery } from "../../browser/events.js";
import { updateList } from "../../browser/lists.js";
import { send } from "../../net/requests.js";
import { isOnline } from "../../net/socket.js";
import { rowOf } from "../../state/entrants.js";
import { games, unwatchGame } from "../../state/games.js";
import { deadlineLeftMs, graceLeftMs, timeLeftMs } from "../../state/times.js";
import { gamePreview } from "../../ui/previews.js";
import { formatMinutes } from "../../ui/words.js";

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

/**
 * A game keeps the names that it began with, and the host may have changed one since.
 * @param {Tournament} tournament
 * @param {Protocol.Seat | null} seat
 */
function renamed(tournament, seat) {
  return seat && { ...seat, name: rowOf(tournament, seat.id)?.player.name ?? seat.name };
}

/**
 * Who is to move, and how soon the first of their limits ends the game.
 * @param {Game} game
 */
function describeTimeLeft(game) {
  const { turn, clock, players } = game;
  if (!turn || !isOnline()) return "";
  const leftMs = Math.min(
    deadlineLeftMs(game) ?? Infinity,
    clock?.running ? timeLeftMs(game, turn) : Infinity,
    graceLeftMs(game, turn) ?? Infinity,
  );
  return leftMs === Infinity ? "" : `${formatMinutes(Math.ceil(leftMs / 1000))} for ${players[turn]?.name}`;
}

/**
 * @param {Tournament} tournament
 * @param {Game} game
 */
function liveBoard(tournament, game) {
  const { x, o } = game.players;
  const named = { ...game, players: { x: renamed(tournament, x), o: renamed(tournament, o) } };
  const preview = gamePreview(named);
  preview.append(element("small", { class: "time-left" }, describeTimeLeft(named)));
  return preview;
}

/**
 * @param {() => Tournament} current
 * @param {AbortSignal} signal
 */
export function createLiveBoards(current, signal) {
  /** @type {string[]} */
  let watched = [];
  /** @type {Game[]} */
  let shown = [];

  function watchRunningGames() {
    if (!isOnline()) return;
    const chosen = chooseGames(watched, current().live);
    for (const id of watched) if (!chosen.includes(id)) unwatchGame(id);
    // A reconnection forgets the games that were watched.
    for (const id of chosen) if (!watched.includes(id) || !games.has(id)) send({ type: "watch", game: id });
    watched = chosen;
  }

  function drawBoards() {
    // A board stays until the next game for its place has arrived.
    shown = watched.map((id, place) => games.get(id) ?? shown[place]).filter(Boolean);
    updateList(
      byId("live"),
      shown.map((game) => liveBoard(current(), game)),
    );
    const running = current().live.length;
    if (running > BOARDS) setText("live-note", `${BOARDS} of ${running} games.`);
    else setText("live-note", shown.length === 0 && running === 0 ? "No game is being played." : "");
  }

  repeatEvery(CHOOSE_INTERVAL_MS, watchRunningGames, signal);
  repeatEvery(DRAW_INTERVAL_MS, drawBoards, signal);
  signal.addEventListener("abort", () => watched.forEach(unwatchGame));

  return {
    /** @param {Tournament} tournament */
    draw({ status }) {
      setVisible({ playing: status === "running" || status === "paused" });
      if (watched.length === 0) watchRunningGames();
    },
  };
}
