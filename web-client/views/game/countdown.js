// The line under the status: how long the side to move has when no clock shows it, and what happens then.
import { byId, setText } from "../../browser/dom.js";
import { isMyTurn, isSending } from "../../state/games.js";
import { haveBothMoved } from "../../state/rules.js";
import { areTimesInDoubt, deadlineLeftMs, leastTimeLeftMs } from "../../state/times.js";
import { formatMinutes, nameSeat } from "../../ui/words.js";

/** From this many seconds left, the line is in red. */
const URGENT_SECONDS = { firstMove: 10, laterMove: 30 };
/** The player to move hears of the time-out again as it passes each of these. */
const REMINDER_SECONDS = [60, 30, 10];

/**
 * Only in a tournament does a missing first move lose.
 * @param {Game} game
 */
const isAbortedAtZero = (game) => !haveBothMoved(game) && !game.tournament;

/**
 * @param {Game} game
 * @param {string} time what is left
 */
function describeDeadline(game, time) {
  const aborts = isAbortedAtZero(game);
  const act = game.phase === "choose" ? "Choose" : "Move";
  if (isMyTurn(game)) return `${act} within ${time}, or ${aborts ? "the game is aborted" : "you lose"}.`;
  if (game.phase) return `They have ${time}, or ${aborts ? "the game is aborted" : "lose"}.`;
  const side = game.turn?.toUpperCase();
  return aborts ? `${side} has ${time}, or the game is aborted.` : `${side} has ${time} to move, or loses.`;
}

/**
 * A clock stands still in mid-game only after the server's downtime.
 * @param {Game} game
 */
function describeStoppedClock(game) {
  const { clock, turn, players } = game;
  if (!turn || !clock || clock.running || !haveBothMoved(game)) return "";
  return players[turn]?.online
    ? "The clock is paused."
    : `The clock waits a while for ${nameSeat(game, turn)}.`;
}

/** @param {number} seconds */
function spellTime(seconds) {
  if (seconds > 90) return `${Math.round(seconds / 60)} minutes`;
  return seconds === 1 ? "1 second" : `${seconds} seconds`;
}

export function createCountdown() {
  /** @type {Set<string>} */
  const reminded = new Set();

  /**
   * Screen readers hear of each kind of time-out once, and after that only when one runs low.
   * @param {Game} game
   * @param {number} seconds
   */
  function remind(game, seconds) {
    const passed = REMINDER_SECONDS.findLast((mark) => seconds <= mark);
    const occasion = passed ? `${passed} s at ply ${game.ply}` : `${haveBothMoved(game)}`;
    if (reminded.has(occasion)) return;
    reminded.add(occasion);
    setText("reminder", describeDeadline(game, spellTime(seconds)));
  }

  return {
    /** @param {Game} game */
    draw(game) {
      const leftMs = isSending(game) ? undefined : deadlineLeftMs(game);
      const seconds = Math.ceil((leftMs ?? 0) / 1000);
      const urgentSeconds = haveBothMoved(game) ? URGENT_SECONDS.laterMove : URGENT_SECONDS.firstMove;
      byId("countdown").classList.toggle("warning", seconds > 0 && seconds <= urgentSeconds);

      const isHeld = areTimesInDoubt(game) && leastTimeLeftMs(game) !== Infinity;
      if (isHeld) setText("countdown", "Waiting to hear the time from the server…");
      else if (leftMs === undefined) setText("countdown", describeStoppedClock(game));
      // Only the server can say that time is up: it does not count its own downtime.
      else if (seconds === 0) setText("countdown", "Checking with the server…");
      else setText("countdown", describeDeadline(game, formatMinutes(seconds)));

      if (seconds > 0 && isMyTurn(game)) remind(game, seconds);
      else setText("reminder", "");
    },
  };
}
