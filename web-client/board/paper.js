// What is drawn under a board's cells: the lines, the highlights and the preview of a move.
import { setAttributes, svgElement } from "../browser/dom.js";
import { MARK_PATHS, ruledLinesPath, sketchedLinesPath, translateTo, winningLinePath } from "./shapes.js";

/** @type {Cell} */
const OUT_OF_SIGHT = [-2, -2];

/**
 * @param {import("./state.js").BoardState} state
 * @param {{sketched: boolean}} options
 */
export function createPaper(state, { sketched }) {
  const { rows, cols } = state;
  const lastMove = svgElement("rect", {
    class: "board-last-move",
    width: 0.88,
    height: 0.88,
    rx: 0.14,
    transform: "translate(.06 .06)",
  });
  const crosshair = svgElement("path", { class: "board-crosshair" });
  const lines = svgElement("path", {
    class: "lines",
    d: sketched ? sketchedLinesPath(state) : ruledLinesPath(state),
  });
  const winningLine = svgElement("path", { pathLength: 1 });
  const preview = svgElement("path");
  const attributes = { class: "board-paper", viewBox: `0 0 ${cols} ${rows}`, "aria-hidden": "true" };
  const root = svgElement("svg", attributes, lastMove, crosshair, lines, winningLine, preview);

  function drawHighlights() {
    const isWon = state.winningLine.length > 0;
    const [row, col] = state.lastMove && !isWon ? state.lastMove : OUT_OF_SIGHT;
    setAttributes(lastMove, { x: col, y: row });
    // Gaining the class starts its animation.
    setAttributes(winningLine, { d: winningLinePath(state.winningLine), class: isWon ? "win" : "" });
  }

  function drawPreview() {
    if (!state.preview || !state.mover) {
      preview.removeAttribute("d");
      crosshair.removeAttribute("d");
      return;
    }
    const { move, aimed } = state.preview;
    const [row, col] = move;
    setAttributes(preview, {
      class: `board-preview ${state.mover}`,
      d: MARK_PATHS[state.mover],
      transform: translateTo(move),
    });
    setAttributes(crosshair, { d: aimed ? `M0 ${row}h${cols}v1H0zM${col} 0h1v${rows}h-1z` : "" });
  }

  return { root, lastMove, winningLine, drawHighlights, drawPreview };
}
