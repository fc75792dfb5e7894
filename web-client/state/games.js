// The games that this page follows, kept equal to the server's.
import { createEvent } from "../browser/events.js";
import { send } from "../net/requests.js";
import { onMessage } from "../net/socket.js";

/** @type {Map<string, Game>} by id */
export const games = new Map();
/** @type {import("../browser/events.js").PageEvent<Game>} */
export const gameChanged = createEvent();

/** @param {number} [graceMs] */
const graceEnd = (graceMs) => (graceMs ? Date.now() + graceMs : 0);

/**
 * @param {Protocol.StateMessage} state one that has just arrived
 * @returns {Game}
 */
export function gameFrom(state) {
  const { x, o } = state.players;
  return {
    ...state,
    clockReadAt: Date.now(),
    graceEndsAt: { x: graceEnd(x?.grace_ms), o: graceEnd(o?.grace_ms) },
  };
}

/** @param {Game} game */
export const isMyTurn = (game) => game.you !== null && game.turn === game.you && !game.pendingMove;

/**
 * @param {Game} game
 * @param {Side} side
 */
export function timeLeftMs({ clock, clockReadAt, turn }, side) {
  if (!clock) return 0;
  const spentMs = clock.running && turn === side ? Date.now() - clockReadAt : 0;
  return Math.max(0, clock[side] - spentMs);
}

/**
 * @param {Game} game
 * @param {Cell} cell
 */
export function playMove(game, [row, col]) {
  game.pendingMove = { type: "move", game: game.game, row, col, ply: game.moves.length + 1 };
  send(game.pendingMove);
  gameChanged.emit(game);
}

/**
 * A player's own games are followed regardless.
 * @param {string} id
 */
export function unwatchGame(id) {
  if (!games.get(id)?.you) games.delete(id);
  send({ type: "unwatch", game: id });
}

/**
 * Applies each message of one type to the game that it is about.
 * @template {"moved" | "over" | "clock" | "offered" | "declined" | "presence" | "rematch"} Type
 * @param {Type} type
 * @param {(game: Game, message: MessageOf<Type>) => void} apply
 */
function updateOn(type, apply) {
  onMessage(type, (message) => {
    const game = games.get(/** @type {{game: string}} */ (message).game);
    if (!game) return;
    apply(game, message);
    gameChanged.emit(game);
  });
}

/**
 * @param {Game} game
 * @param {{clock?: Protocol.Clock}} message
 */
function readClock(game, { clock }) {
  if (!clock) return;
  game.clock = clock;
  game.clockReadAt = Date.now();
}

/**
 * Moving and declining both turn down what the other side has offered.
 * @param {Game} game
 * @param {{side: Side}} message
 */
function dropOffersTo(game, { side }) {
  game.offers = game.offers.filter((offer) => offer.side === side);
}

onMessage("welcome", (welcome) => {
  for (const id of games.keys()) if (!welcome.games.includes(id)) games.delete(id);
});

onMessage("state", (state) => {
  const unconfirmed = games.get(state.game)?.pendingMove;
  const game = gameFrom(state);
  games.set(game.game, game);
  // The ply makes it safe to repeat a move that may have been lost.
  if (isMyTurn(game) && unconfirmed?.ply === game.moves.length + 1) {
    playMove(game, [unconfirmed.row, unconfirmed.col]);
  } else {
    gameChanged.emit(game);
  }
});

onMessage("error", (error) => {
  const game = games.get(error.game ?? "");
  const willBeRepeated = error.retry_ms !== undefined;
  if (error.request !== "move" || !game || willBeRepeated) return;
  game.pendingMove = undefined;
  gameChanged.emit(game);
});

updateOn("moved", (game, moved) => {
  game.moves[moved.ply - 1] = [moved.row, moved.col];
  game.ply = moved.ply;
  game.turn = moved.turn;
  game.pendingMove = undefined;
  dropOffersTo(game, moved);
  readClock(game, moved);
});

updateOn("over", (game, over) => {
  game.status = "over";
  game.result = over.result;
  game.reason = over.reason;
  game.line = over.line;
  game.ratings = over.ratings;
  game.turn = null;
  game.offers = [];
  game.pendingMove = undefined;
  readClock(game, over);
});

updateOn("clock", readClock);
updateOn("offered", (game, { what, side }) => game.offers.push({ what, side }));
updateOn("declined", dropOffersTo);

updateOn("presence", (game, { side, online, grace_ms }) => {
  const player = game.players[side];
  if (player) player.online = online;
  game.graceEndsAt[side] = graceEnd(grace_ms);
});

updateOn("rematch", (game, { rematch }) => {
  game.rematch = rematch;
});
