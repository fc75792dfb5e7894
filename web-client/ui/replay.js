// Stepping through a finished game, and its review.
import { get } from "../state/connection.js";
import { review } from "../state/review.js";
import { $, clicks, set, show, write } from "./dom.js";
import { place } from "./words.js";

/** @param {Game} game @param {() => void} redraw @param {AbortSignal} signal */
export function createReplay(game, redraw, signal) {
  const { moves, result } = game;
  const replay = { ply: moves.length, mistake: 0, hints: /** @type {Cell[]} */ ([]) };
  const slider = $("ply");

  /** @param {number} ply */
  function go(ply) {
    replay.ply = Math.max(0, Math.min(moves.length, ply));
    slider.value = `${replay.ply}`;
    write("count", `${replay.ply}/${moves.length}`);
  }

  /** @param {number} ply */
  function step(ply) {
    go(ply);
    show({ legend: replay.ply === replay.mistake });
    const last = moves[replay.ply - 1];
    const hints = replay.ply === replay.mistake ? replay.hints.map((cell) => ` Dotted: ${place(cell)}.`) : [];
    write(
      "spoken",
      last ? `Move ${replay.ply}, ${"OX"[replay.ply % 2]}: ${place(last)}.${hints.join("")}` : "Empty board.",
    );
    redraw();
  }

  set(slider, { max: moves.length });
  go(moves.length);
  slider.oninput = () => step(+slider.value);
  clicks({
    back: () => step(replay.ply - 1),
    forward: () => step(replay.ply + 1),
    mistake: () => step(replay.mistake),
  });
  // Captured before the board sees it; with Shift, the arrows still explore the board.
  addEventListener(
    "keydown",
    (event) => {
      const ply = { ArrowLeft: replay.ply - 1, ArrowRight: replay.ply + 1, Home: 0, End: moves.length }[
        event.key
      ];
      if (ply === undefined || event.shiftKey || event.altKey || event.metaKey) return;
      event.preventDefault();
      event.stopPropagation();
      step(ply);
    },
    { signal, capture: true },
  );

  if (moves.length && (result === "x" || result === "o")) {
    write("verdict", "Looking for the losing move…");
    get(`api/games/${game.game}/analysis`).then((analysis) => {
      if (signal.aborted) return;
      if (!analysis) return write("verdict", "The review is not available just now. Reload to try again.");
      const { text, ply = 0, hints = [], legend } = review(game, analysis.plies);
      Object.assign(replay, { mistake: ply, hints });
      write("verdict", text);
      write("legend", (hints.length && legend) || "");
      show({ mistake: ply });
    });
  }
  return replay;
}
