// The two players, with presence, score, rating and clock.
import { timeLeft } from "../state/games.js";
import { $, fill, h } from "./dom.js";
import { mark } from "./drawing.js";
import { named, score, signed } from "./words.js";

/** @param {number} ms */
function clockFace(ms) {
  if (ms < 10000) return (Math.floor(ms / 100) / 10).toFixed(1);
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

/** @param {Game} game */
export function drawSeats(game) {
  for (const side of /** @type {Side[]} */ (["x", "o"])) {
    const player = game.players[side];
    const rating = game.ratings?.[side];
    const points = (game.score?.[side] ?? 0) + (game.result === side ? 1 : game.result === "draw" ? 0.5 : 0);
    const grace = Math.ceil(((player?.goneAt ?? 0) - Date.now()) / 1000);
    const away = game.status === "playing" && !player?.online;
    const ms = timeLeft(game, side);
    const notes = [
      game.you === side && "you",
      away && (grace > 0 ? `offline, ${grace} s to return` : "offline"),
      game.score && `score ${score(points)}`,
      rating && `${Math.round(rating.rating)}${rating.provisional ? "?" : ""} ${signed(rating.change)}`,
    ];
    const seat = $(`seat-${side}`);
    seat.classList.toggle("active", game.turn === side);
    fill(seat, [
      mark(side),
      h(
        "div",
        {},
        h("span.unseen", {}, `${side.toUpperCase()}: `),
        player ? named(player) : h("span.note", {}, "Empty seat"),
        game.clock && h(ms < 10000 ? "b.low" : "b", { role: "timer" }, clockFace(ms)),
        h(away ? "p.note.warning" : "p.note", {}, notes.filter(Boolean).join(" · ")),
      ),
    ]);
  }
}
