// The games that this page follows, kept equal to the server's.
import { emit, on, send } from "./connection.js";

/** @type {Map<string, Game>} */
export const games = new Map();

/** @param {Game} game */
export const myTurn = (game) => !!game.you && game.turn === game.you && !game.pending;

/** @param {Game} game @param {Side} side */
export function timeLeft({ clock, clockAt, turn }, side) {
  return clock ? Math.max(0, clock[side] - (clock.running && turn === side ? Date.now() - clockAt : 0)) : 0;
}

/** @param {Game} game @param {number} row @param {number} col */
export function move(game, row, col) {
  game.pending = { type: "move", game: game.game, row, col, ply: game.moves.length + 1 };
  send(game.pending);
  emit("change", game);
}

/** @param {string} id */
export function unwatch(id) {
  if (!games.get(id)?.you) games.delete(id);
  send({ type: "unwatch", game: id });
}

/** @param {Player | null} player @param {number} [ms] */
function countDown(player, ms) {
  if (player) player.goneAt = ms ? Date.now() + ms : 0;
}

/** @type {<T extends keyof GameEvents>(type: T, apply: (game: Game, event: Events[T]) => void) => void} */
const reduce = (type, apply) =>
  on(type, (event) => {
    const game = games.get(event.game);
    if (!game) return;
    apply(game, event);
    if ("clock" in event && event.clock) Object.assign(game, { clock: event.clock, clockAt: Date.now() });
    emit("change", game);
  });

on("welcome", (welcome) => {
  for (const id of games.keys()) if (!welcome.games.includes(id)) games.delete(id);
});

on("state", (game) => {
  const pending = games.get(game.game)?.pending;
  game.clockAt = Date.now();
  for (const player of Object.values(game.players)) countDown(player, player?.grace_ms);
  games.set(game.game, game);
  // The ply makes it safe to repeat a move that may have been lost.
  if (myTurn(game) && pending?.ply === game.moves.length + 1) move(game, pending.row, pending.col);
  else emit("change", game);
});

on("error", ({ request, game: id = "", retry_ms }) => {
  const game = games.get(id);
  if (request !== "move" || !game || retry_ms !== undefined) return;
  game.pending = undefined;
  emit("change", game);
});

reduce("moved", (game, { ply, side, row, col, turn }) => {
  game.moves[ply - 1] = [row, col];
  game.offers = game.offers.filter((offer) => offer.side === side);
  Object.assign(game, { turn, pending: undefined });
});
reduce("over", (game, over) =>
  Object.assign(game, over, { status: "over", turn: null, offers: [], pending: undefined }),
);
reduce("offered", (game, offer) => game.offers.push(offer));
reduce("declined", (game, { side }) => {
  game.offers = game.offers.filter((offer) => offer.side === side);
});
reduce("presence", ({ players }, { side, online, grace_ms }) => {
  Object.assign(players[side] ?? {}, { online });
  countDown(players[side], grace_ms);
});
reduce("rematch", (game, { rematch }) => Object.assign(game, { rematch }));
reduce("clock", () => {});
