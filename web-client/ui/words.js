// How settings, numbers and the state of a game are put to people.
import { isMyTurn } from "../state/games.js";

const NO_BREAK_SPACE = "\u00a0";

/** @type {(parts: unknown[]) => string} those that are not empty, with dots between them */
export const dotted = (parts) => parts.filter(Boolean).join(" · ");

/** @param {NonNullable<Protocol.Time>} time */
function describeTime(time) {
  if ("move_ms" in time) return `${time.move_ms / 1000} s a move`;
  const minutes = Number((time.initial_ms / 60_000).toFixed(2));
  return `${minutes} min + ${time.increment_ms / 1000} s`;
}

/** @param {Settings} settings */
export function describeSettings({ size, k, rule, time, rated }) {
  return dotted([
    `${size}×${size}`,
    rule === "exact" ? `exactly ${k} in a row` : `${k} in a row`,
    time && describeTime(time).replaceAll(" ", NO_BREAK_SPACE),
    rated && "rated",
  ]);
}

/** @param {number} seconds whole ones, such as 65 for "1:05" */
export const formatMinutes = (seconds) => `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;

/** @param {number} points such as 1.5, for "1½" */
export function formatPoints(points) {
  if (Number.isInteger(points)) return `${points}`;
  return points < 1 ? "½" : `${Math.floor(points)}½`;
}

/** @param {number} number rounded, and given its sign */
export function formatSigned(number) {
  const size = Math.round(Math.abs(number));
  if (size === 0) return "0";
  return number < 0 ? `−${size}` : `+${size}`;
}

/** @param {{rating: number, provisional: boolean}} rated */
export const formatRating = ({ rating, provisional }) => `${Math.round(rating)}${provisional ? "?" : ""}`;

/** @param {Game} game */
function describeTurn(game) {
  if (game.pendingMove) return "Sending your move…";
  if (isMyTurn(game)) return "Your turn";
  if (!game.turn) return "";
  const toMove = `${game.turn.toUpperCase()} to move`;
  return game.you ? `Waiting for ${toMove}` : toMove;
}

/**
 * What is happening in a game, or how it ended, in a few words.
 * @param {Game} game
 */
export function describeStatus(game) {
  const { status, you, result } = game;
  if (status === "waiting") return you ? "Waiting for your friend" : "A seat is free";
  if (status === "playing") return describeTurn(game);
  if (result === "draw") return "Draw";
  if (result === "aborted") return "No result";
  if (you) return you === result ? "You won" : "You lost";
  return `${result?.toUpperCase()} won`;
}
