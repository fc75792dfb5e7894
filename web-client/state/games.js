// The games that this page follows, kept equal to the server's.
import { createEvent } from "../browser/events.js";
import { send, stopRepeating } from "../net/requests.js";
import { connectionChanged, isOnline, onMessage } from "../net/socket.js";
import { countOffer } from "./offers.js";

/** @type {Map<string, Game>} by id */
export const games = new Map();
/** @type {import("../browser/events.js").PageEvent<Game>} */
export const gameChanged = createEvent();

/** @param {number} [graceMs] */
const graceEnd = (graceMs) => (graceMs ? Date.now() + graceMs : 0);

/** @param {{deadline_ms?: number}} message */
const deadlineOf = ({ deadline_ms }) => (deadline_ms === undefined ? undefined : Date.now() + deadline_ms);

/**
 * @param {Protocol.StateMessage} state one that has just arrived
 * @returns {Game}
 */
export function gameFrom(state) {
  const { x, o } = state.players;
  return {
    ...state,
    clockReadAt: Date.now(),
    heardAt: Date.now(),
    deadlineAt: deadlineOf(state),
    graceEndsAt: { x: graceEnd(x?.grace_ms), o: graceEnd(o?.grace_ms) },
  };
}

/** @param {Game} game */
export const isSending = (game) => Boolean(game.pendingMove || game.hasPendingChoice);

/** @param {Game} game */
export const isMyTurn = (game) => game.you !== null && game.turn === game.you && !isSending(game);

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
 * A choice that is lost on the way is not repeated: the next `state` asks for it again.
 * @param {Game} game
 * @param {Protocol.ChooseRequest["choice"]} choice
 */
export function chooseSide(game, choice) {
  game.hasPendingChoice = true;
  send({ type: "choose", game: game.game, choice });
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
 * @template {"moved" | "over" | "clock" | "offered" | "declined" | "withdrawn" | "presence" | "rematch"} Type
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
 * @param {{clock?: Protocol.Clock, deadline_ms?: number}} message
 */
function readTimes(game, message) {
  Object.assign(game, { heardAt: Date.now(), askedAt: undefined, stoppedAt: undefined });
  game.deadlineAt = deadlineOf(message);
  if (!message.clock) return;
  game.clock = message.clock;
  game.clockReadAt = Date.now();
}

/**
 * @param {Game} game
 * @param {Pick<Game, "turn" | "phase" | "forbidden">} message
 */
function setTurn(game, { turn, phase, forbidden }) {
  Object.assign(game, { turn, phase, forbidden, pendingMove: undefined, hasPendingChoice: false });
}

function stopTimes() {
  for (const game of games.values()) game.stoppedAt ??= Date.now();
}

connectionChanged.listen(() => isOnline() || stopTimes());
onMessage("error", ({ code }) => code === "unavailable" && stopTimes());

onMessage("welcome", (welcome) => {
  for (const id of games.keys()) if (!welcome.games.includes(id)) games.delete(id);
});

onMessage("state", (state) => {
  const earlier = games.get(state.game);
  // After a take-back, the same ply is another position.
  const unconfirmed = earlier?.takebacks === state.takebacks ? earlier?.pendingMove : undefined;
  if (earlier?.pendingMove && !unconfirmed) stopRepeating("move", state.game);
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
  if ((error.request !== "move" && error.request !== "choose") || !game || willBeRepeated) return;
  game.pendingMove = undefined;
  game.hasPendingChoice = false;
  gameChanged.emit(game);
});

// It was offered before, where this tab could not count it. A refused rematch may only be one game too many.
onMessage("error", ({ request, code, game: id = "" }) => {
  const game = games.get(id);
  if (request !== "offer" || code !== "too_many" || game?.status !== "playing") return;
  countOffer(game);
  gameChanged.emit(game);
});

updateOn("moved", (game, moved) => {
  game.moves[moved.ply - 1] = [moved.row, moved.col];
  game.ply = moved.ply;
  // `moved.side` is the mark, which in a swap2 opening may not be the mover's.
  const mover = game.turn ?? moved.side;
  // A move turns down the other side's draw, and ends anyone's request for a take-back.
  game.offers = game.offers.filter(({ what, side }) => what === "draw" && side === mover);
  setTurn(game, moved);
  readTimes(game, moved);
});

updateOn("over", (game, over) => {
  game.status = "over";
  game.result = over.result;
  game.reason = over.reason;
  game.detail = over.detail;
  game.line = over.line;
  game.ratings = over.ratings;
  game.offers = [];
  setTurn(game, { turn: null });
  readTimes(game, over);
});

updateOn("clock", readTimes);

updateOn("declined", (game, { what, side }) => {
  game.offers = game.offers.filter((offer) => offer.what !== what || offer.side === side);
});

updateOn("withdrawn", (game, { what, side }) => {
  game.offers = game.offers.filter((offer) => offer.what !== what || offer.side !== side);
});

updateOn("offered", (game, { what, side }) => {
  const isRepeat = game.offers.some((offer) => offer.what === what && offer.side === side);
  if (isRepeat) return;
  game.offers.push({ what, side });
  if (side === game.you) countOffer(game, what);
});

updateOn("presence", (game, presence) => {
  const { side, online, grace_ms } = presence;
  const player = game.players[side];
  if (player) player.online = online;
  game.graceEndsAt[side] = graceEnd(grace_ms);
  game.deadlineAt = deadlineOf(presence) ?? game.deadlineAt;
});

updateOn("rematch", (game, { rematch }) => {
  game.rematch = rematch;
});

/** @param {{player: Protocol.Player}} message */
function rename({ player: { id, name, erased } }) {
  for (const game of games.values()) {
    const card = [game.players.x, game.players.o, game.invited].find((player) => player?.id === id);
    // A tournament's games keep the names of its entries.
    if (!card || game.tournament) continue;
    Object.assign(card, { name, erased });
    gameChanged.emit(game);
  }
}

onMessage("renamed", rename);
onMessage("player_renamed", rename);
