// How much time a tournament's first moves need, and what that says of who plays in it.

/** A player may spend about this share of their clock on one move. */
const CLOCK_SHARE_OF_A_MOVE = 1 / 20;
/** What a person needs, on top of the move itself, to notice that a game has begun. */
export const PERSON_MARGIN_SECONDS = 60;

/** @param {Protocol.Time} time */
export function secondsForAMove(time) {
  if (!time) return 0;
  return (
    ("move_ms" in time ? time.move_ms : time.initial_ms * CLOCK_SHARE_OF_A_MOVE + time.increment_ms) / 1000
  );
}

/**
 * The server is not told who a tournament is for, but only people are given that margin.
 * @param {Tournament} tournament
 */
export function isMeantForPeople({ first_move_ms = 0, time }) {
  return first_move_ms / 1000 >= secondsForAMove(time) + PERSON_MARGIN_SECONDS;
}
