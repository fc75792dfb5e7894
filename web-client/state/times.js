// What is left of a game's clocks and time-outs. The server's downtime counts against nobody,
// so they run only while it is known to be well.

/** How long times run on while the server owes an answer. Any more could not be mere lag. */
const PATIENCE_MS = 3000;

/**
 * @param {Game} game
 * @param {number} endsAt
 */
function msUntil({ askedAt, stoppedAt = Infinity }, endsAt) {
  // However little is left, silence alone never takes it to zero.
  const doubtedAt = askedAt ? askedAt + Math.min(PATIENCE_MS, (endsAt - askedAt) / 2) : Infinity;
  return Math.max(0, endsAt - Math.min(Date.now(), stoppedAt, doubtedAt));
}

/**
 * Whether the times stand still, because the server is not heard or not well.
 * @param {Game} game
 */
export const areTimesInDoubt = ({ askedAt = Infinity, stoppedAt }) =>
  stoppedAt !== undefined || Date.now() - askedAt > PATIENCE_MS;

/**
 * @param {Game} game
 * @param {Side} side
 */
export function timeLeftMs(game, side) {
  const { clock, clockReadAt, turn } = game;
  if (!clock) return 0;
  return clock.running && turn === side ? msUntil(game, clockReadAt + clock[side]) : clock[side];
}

/**
 * What is left of the time-out for the side to move, if one runs.
 * @param {Game} game
 */
export function deadlineLeftMs(game) {
  return game.turn && game.deadlineAt !== undefined ? msUntil(game, game.deadlineAt) : undefined;
}

/**
 * How long a side that is offline has to return, if that is limited.
 * @param {Game} game
 * @param {Side} side
 */
export function graceLeftMs(game, side) {
  return game.graceEndsAt[side] ? msUntil(game, game.graceEndsAt[side]) : undefined;
}

/**
 * How soon time could end the game: Infinity if nothing runs.
 * @param {Game} game
 */
export function leastTimeLeftMs(game) {
  if (!game.turn) return Infinity;
  const clock = game.clock?.running ? timeLeftMs(game, game.turn) : undefined;
  const times = [clock, deadlineLeftMs(game), graceLeftMs(game, "x"), graceLeftMs(game, "o")];
  return Math.min(...times.map((ms) => ms ?? Infinity));
}
