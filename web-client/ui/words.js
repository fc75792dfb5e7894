// How settings, numbers and the state of a game are put to people.
import { isMyTurn, isSending } from "../state/games.js";
import { presetOf } from "../state/presets.js";

export const NO_BREAK_SPACE = "\u00a0";
/** @type {Record<number, string | undefined>} */
const NUMBER_WORDS = { 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight", 9: "nine" };

/** @param {number} number */
export const spell = (number) => NUMBER_WORDS[number] ?? `${number}`;

/** @type {(parts: unknown[]) => string} those that are not empty, with dots between them */
export const dotted = (parts) => parts.filter(Boolean).join(" · ");

/** @param {NonNullable<Protocol.Time>} time */
function describeTime(time) {
  if ("move_ms" in time) return `${time.move_ms / 1000} s a move`;
  const minutes = Number((time.initial_ms / 60_000).toFixed(2));
  return `${minutes} min + ${time.increment_ms / 1000} s`;
}

/** @param {Rules} rules */
export function nameGame(rules) {
  const { rows, cols, k, rule, gravity, opening_rule } = rules;
  const goal = rule === "renju" ? rule : `${rule === "exact" ? "exactly " : ""}${k} in a row`;
  return presetOf(rules)?.name ?? dotted([`${rows}×${cols}`, goal, gravity && "gravity", opening_rule]);
}

/** @param {Rules} rules for someone who has never played */
export function explainRules({ k, rule, gravity, opening_rule }) {
  const run = `${rule === "exact" ? "exactly " : ""}${spell(k)} in a row`;
  const turns = `Take turns to ${gravity ? "drop a disc into a column" : "mark a cell"}. `;
  const fouls = " X starts, but may not make six, or two fours or two open threes with one mark.";
  const swap2 = " For a fair start, one player lays three marks and the other picks a side.";
  const isPlain = rule !== "renju" && !opening_rule;
  const goal = `Get ${run} to win: across, down or diagonally.`;
  return isPlain
    ? turns + goal
    : `Get ${run} to win.${rule === "renju" ? fouls : ""}${opening_rule ? swap2 : ""}`;
}

/** @param {Game} game */
export function explainOpening({ opening }) {
  if (!opening) return "";
  return `The game starts from a given position of ${opening === 1 ? "one mark" : `${spell(opening)} marks`}.`;
}

/** @param {Settings} settings */
export function describeSettings(settings) {
  const { time, rated } = settings;
  return dotted([
    nameGame(settings),
    time && describeTime(time).replaceAll(" ", NO_BREAK_SPACE),
    rated && "rated",
  ]);
}

/** @param {Settings & {against?: Protocol.Against}} seek */
export function describeSeek(seek) {
  const { against = "anyone" } = seek;
  return dotted([describeSettings(seek), against !== "anyone" && `${against} only`]);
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

/** @type {(game: Game, side: Side) => string | undefined} in a swap2 opening, nobody is X or O yet */
export const nameSeat = (game, side) => (game.phase ? game.players[side]?.name : side.toUpperCase());

/** @param {Game} game */
function describeTurn(game) {
  if (isSending(game)) return "Sending your move…";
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
  const { status, you, result, invited } = game;
  if (status === "waiting" && invited) return you ? "Waiting for an answer" : "A challenge is open";
  if (status === "waiting") return you ? "Waiting for your friend" : "A seat is free";
  if (status === "playing") return describeTurn(game);
  if (result === "draw") return "Draw";
  if (result === "aborted") return "No result";
  if (you) return you === result ? "You won" : "You lost";
  return `${result?.toUpperCase()} won`;
}

/** @type {(count: number, one: string, many?: string) => string} such as "1 game" or "2 games" */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
