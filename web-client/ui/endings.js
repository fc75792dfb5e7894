// Why a game ended, claiming no more than the server said.
import { FIRST_CHOICE_PLY, haveBothMoved, nextMark, otherSide, SECOND_CHOICE_PLY } from "../state/rules.js";

/**
 * A finished game, or a row of a tournament's results.
 * @typedef {Pick<Game, "result" | "reason" | "detail" | "k"> & Partial<Game>} Ending
 */

/**
 * @param {Ending} ending one that a side won
 * @param {string} loser "You", or what to call them
 */
function describeLoss({ reason, detail, k }, loser) {
  const losers = loser === "You" ? "Your" : `${loser}’s`;
  if (reason === "line") return `${k} in a row.`;
  if (reason === "time") return `${loser} ran out of time.`;
  if (reason === "resign") {
    if (detail === "crash") return `${losers} program crashed.`;
    if (detail === "hang") return `${losers} program stopped answering.`;
    if (detail === "illegal_move") return `${losers} program tried an illegal move.`;
    return `${loser} resigned.`;
  }
  if (detail === "no_first_move") return `${loser} made no first move in time.`;
  if (detail === "idle") return `${loser} took too long over a move.`;
  if (detail === "offline") return `${loser} stayed offline too long.`;
  if (detail === "left") return `${loser} left the tournament.`;
  if (detail === "removed") return `The host removed ${loser === "You" ? "you" : loser}.`;
  if (detail === "forfeit") return `Not played: ${loser === "You" ? "you" : loser} forfeited.`;
  return `${loser} did not finish the game.`;
}

/**
 * @param {Ending} ending one with no result
 * @param {string} toMove what to call the side whose turn it was
 */
function describeAbort({ reason, detail, tournament, players, invited }, toMove) {
  const nobodyJoined = players && !(players.x && players.o);
  if (invited && nobodyJoined) {
    if (detail === "declined") return "The challenge was declined.";
    if (detail === "lapsed") return "The challenge lapsed.";
    return detail === "idle" ? "The challenge expired." : "The challenge was withdrawn.";
  }
  if (reason === "cancelled") {
    // Nothing else cancels a tournament's game, so this holds with no detail too.
    return tournament ? "The tournament was ended early." : "The invitation was cancelled.";
  }
  if (detail === "no_first_move") return `${toMove} made no first move in time.`;
  if (detail === "idle")
    return nobodyJoined ? "The invitation expired." : `${toMove} took too long over a move.`;
  if (detail === "offline") return "Both players went offline.";
  if (detail === "left") return "A player left the tournament.";
  if (detail === "removed") return "The host removed a player.";
  if (detail === "forfeit") return "Not played: both players forfeited.";
  return "The game was abandoned.";
}

/**
 * The seat that was to act at the end, if the moves tell.
 * @param {Ending} ending
 */
function lastTurn({ moves, opening_rule }) {
  if (!moves) return undefined;
  if (!opening_rule || moves.length > SECOND_CHOICE_PLY) return nextMark({ moves });
  if (moves.length < FIRST_CHOICE_PLY) return "x";
  return moves.length === FIRST_CHOICE_PLY ? "o" : undefined;
}

/** @param {Ending} ending a draw with no move left */
function describeFullBoard({ rule, moves, rows = 0, cols = 0 }) {
  if (rule !== "renju" || moves?.length === rows * cols) return "The board is full.";
  return moves ? "X has only forbidden points left." : "No move was left.";
}

/**
 * Why a game ended, or "" if it has not.
 * @param {Ending} ending
 */
export function describeReason(ending) {
  const { result, reason, you } = ending;
  /** @param {Side} side */
  const nameOf = (side) => (side === you ? "You" : side.toUpperCase());
  if (!result) return "";
  if (result === "draw") return reason === "full" ? describeFullBoard(ending) : "By agreement.";
  if (result === "aborted") {
    const turn = lastTurn(ending);
    return describeAbort(ending, turn ? nameOf(turn) : "A player");
  }
  return describeLoss(ending, nameOf(otherSide(result)));
}

/**
 * Why a rated game changed no rating, or "" if there is nothing to explain.
 * @param {Game} game
 */
export function describeUnchangedRatings(game) {
  const { rated, result, ratings, players } = game;
  if (!rated || !result || ratings || !players.x || !players.o) return "";
  if (!haveBothMoved(game)) return "No rating changed: the game ended before both had moved.";
  return result === "aborted" ? "No rating changed: the game has no result." : "No rating changed.";
}
