// How settings, players and results are put to people.
import { myTurn } from "../state/games.js";
import { h } from "./dom.js";

/** @param {Settings} settings */
export function terms({ size, k, rule, time, rated }) {
  const { move_ms, initial_ms = 0, increment_ms = 0 } = time ?? {};
  const clock = move_ms
    ? `${move_ms / 1000} s a move`
    : `${+(initial_ms / 60000).toFixed(2)} min + ${increment_ms / 1000} s`;
  return [
    `${size}×${size}`,
    `${rule === "exact" ? "exactly " : ""}${k} in a row`,
    time && clock.replaceAll(" ", "\u00a0"),
    rated && "rated",
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Player} player */
export const named = ({ name, bot }) => h("span.name", {}, h("bdi", {}, name), bot && h("small", {}, "bot"));

/** @param {number} points */
export const score = (points) => (points % 1 ? `${Math.floor(points) || ""}½` : `${points}`);

/** @param {number} number */
export const signed = (number) =>
  `${number <= -0.5 ? "−" : number < 0.5 ? "" : "+"}${Math.round(Math.abs(number))}`;

/** @param {Cell} cell */
export const place = ([row, col]) => `Row ${row + 1}, column ${col + 1}`;

/** @param {Game} game @returns {string[]} the news, then any reason */
export function situation(game) {
  const { status, you, turn, result, reason, k } = game;
  if (status === "waiting") return [you ? "Waiting for your friend" : "A seat is free"];
  if (status === "playing") {
    if (game.pending) return ["Sending your move…"];
    return [
      myTurn(game) ? "Your turn" : turn ? `${you ? "Waiting for " : ""}${turn.toUpperCase()} to move` : "",
    ];
  }
  if (result === "draw") return ["Draw", reason === "full" ? "The board is full." : "By agreement."];
  if (result === "aborted") {
    return [
      "No result",
      reason === "cancelled" ? "The invitation was cancelled." : "The game was abandoned.",
    ];
  }
  const loser = result === "x" ? "O" : "X";
  const fate = { resign: "resigned", time: "ran out of time" }[`${reason}`] ?? "left the game";
  return [
    you ? `You ${you === result ? "won" : "lost"}` : `${result?.toUpperCase()} won`,
    reason === "line" ? `${k} in a row.` : `${loser} ${fate}.`,
  ];
}
