// What is drawn on a board besides its marks: the lines, the coordinates, the highlights and the preview of a move.
import { element, setAttributes, svgElement } from "../browser/dom.js";
import { nameColumn, nameRow } from "./notation.js";
import { framePath, markShape, ruledLinesPath, sketchedLinesPath, winningLinePath } from "./shapes.js";

/** @type {Cell} */
const OUT_OF_SIGHT = [-2, -2];

/**
 * @param {import("./state.js").BoardState} state
 * @param {{sketched: boolean}} options
 */
export function createPaper(state, { sketched }) {
  const { rows, cols, gravity } = state;
  const lastMove = svgElement("rect", {
    class: "board-last-move",
    width: 0.88,
    height: 0.88,
    rx: gravity ? 0.44 : 0.14,
    transform: "translate(.06 .06)",
  });
  const crosshair = svgElement("path", { class: "board-crosshair" });
  const lines = svgElement("path", {
    class: "lines",
    d: sketched ? sketchedLinesPath(state) : ruledLinesPath(state),
  });
  // As a tiled background its holes would drift off the discs, since WebKit rounds a tile to whole pixels.
  const frame = gravity && svgElement("path", { class: "board-frame", d: framePath(state) });
  const winningLine = svgElement("path", { pathLength: 1 });
  const preview = svgElement("g", { class: "board-preview" });
  const attributes = { class: "board-paper", viewBox: `0 0 ${cols} ${rows}`, "aria-hidden": "true" };
  const root = svgElement(
    "svg",
    attributes,
    frame,
    lastMove,
    crosshair,
    !gravity && lines,
    winningLine,
    preview,
  );

  function drawHighlights() {
    const isWon = state.winningLine.length > 0;
    const [row, col] = state.lastMove && !isWon ? state.lastMove : OUT_OF_SIGHT;
    setAttributes(lastMove, { x: col, y: row });
    // Gaining the class starts its animation.
    setAttributes(winningLine, { d: winningLinePath(state.winningLine), class: isWon ? "win" : "" });
  }

  function drawPreview() {
    if (!state.preview || !state.mover) {
      preview.replaceChildren();
      crosshair.removeAttribute("d");
      return;
    }
    const { move, aimed } = state.preview;
    const [row, col] = move;
    preview.replaceChildren(markShape(state.mover, gravity, move));
    const column = `M${col} 0h1v${rows}h-1z`;
    const cross = aimed ? `M0 ${row}h${cols}v1H0z${column}` : "";
    setAttributes(crosshair, { d: gravity ? column : cross });
  }

  return { root, lastMove, winningLine, drawHighlights, drawPreview };
}

/**
 * The names of rows and columns. They lie along the edges of the outer cells, and take no room.
 * @param {import("./shapes.js").Shape} shape
 */
export function createCoordinates(shape) {
  /** @type {(className: string, length: number, name: typeof nameRow) => HTMLElement} */
  const strip = (className, length, name) =>
    element(
      "div",
      { class: className },
      ...Array.from({ length }, (_, index) => element("span", { "data-name": name(index, shape) })),
    );
  return element(
    "div",
    { class: "board-coordinates", "aria-hidden": "true" },
    strip("row-names", shape.rows, nameRow),
    strip("column-names", shape.cols, nameColumn),
  );
}
