// Marks, lines and small pictures of boards, as SVG with one unit to a cell.
import { svgElement } from "../browser/dom.js";

/** @typedef {{rows: number, cols: number, gravity?: boolean}} Shape */
/** @typedef {Side | "forbidden" | "unknown"} Sign what a cell or a seat can show */

const SIGN_PATHS = {
  x: "M.27 .26Q.47 .53 .75 .74M.73 .25Q.47 .48 .27 .76",
  o: "M.53 .23C.37 .22 .24 .35 .24 .52S.36 .78 .5 .77 .77 .65 .76 .48C.76 .34 .67 .24 .53 .23",
  unknown: "M.35 .36C.35 .17 .67 .17 .66 .37S.5 .5 .5 .61M.5 .78h0",
  forbidden: "M.2 .5a.3 .3 0 1 0 .6 0a.3 .3 0 1 0-.6 0M.3 .44h.4v.12h-.4z",
};

/** The most cells across a thumbnail. */
const THUMBNAIL_SPAN = 15;
/** From this many cells across, a thumbnail's marks need a thicker pen. */
const DENSE_SPAN = 10;

/** @param {Cell} cell */
const translateTo = ([row, col]) => `translate(${col} ${row})`;

/**
 * @param {Sign} sign
 * @param {boolean} [isDisc] as marks are under gravity
 * @param {Cell} [cell]
 */
export function markShape(sign, isDisc, cell = [0, 0]) {
  return svgElement(
    "g",
    { class: isDisc ? `${sign} disc` : sign, transform: translateTo(cell) },
    isDisc && svgElement("circle", { cx: 0.5, cy: 0.5, r: 0.42 }),
    svgElement("path", { d: SIGN_PATHS[sign], pathLength: 1 }),
  );
}

/** @type {(sign: Sign, isDisc?: boolean) => SVGElement} */
export const markIcon = (sign, isDisc) =>
  svgElement("svg", { viewBox: "0 0 1 1", "aria-hidden": "true" }, markShape(sign, isDisc));

/** @param {Shape} shape its rows, which a dotted pen draws as holes */
function holesPath({ rows, cols }) {
  let path = "";
  for (let row = 0; row < rows; row++) path += `M.5 ${row + 0.5}h${cols - 0.5}`;
  return path;
}

/** @param {Shape} shape a plate that overlaps its edges, with a round hole in each cell */
export function framePath({ rows, cols }) {
  const holeThenStepRight = "a.405 .405 0 0 0 .81 0a.405 .405 0 0 0-.81 0m1 0";
  let path = `M-1-1H${cols + 1}V${rows + 1}H-1z`;
  for (let row = 0; row < rows; row++) path += `M.095 ${row + 0.5}${holeThenStepRight.repeat(cols)}`;
  return path;
}

/** @param {Shape} shape */
export function ruledLinesPath({ rows, cols }) {
  let path = "";
  for (let row = 1; row < rows; row++) path += `M0 ${row}h${cols}`;
  for (let col = 1; col < cols; col++) path += `M${col} 0v${rows}`;
  return path;
}

/**
 * Lines as a hand draws them: a little short, and bent by turns one way and the other.
 * @param {Shape} shape
 */
export function sketchedLinesPath({ rows, cols }) {
  const margin = 0.04;
  const [width, height] = [cols * (1 - 2 * margin), rows * (1 - 2 * margin)];
  const bend = (/** @type {number} */ line) => (line % 2 === 0 ? 0.009 : -0.007);
  let path = "";
  for (let row = 1; row < rows; row++) {
    path += `M${cols * margin} ${row}q${width / 3} ${cols * bend(row)} ${width} 0`;
  }
  for (let col = 1; col < cols; col++) {
    path += `M${col} ${rows * margin}q${-rows * bend(col)} ${height / 2} 0 ${height}`;
  }
  return path;
}

/**
 * Through the centres of the cells, from left to right or else from top to bottom.
 * @param {Cell[]} cells
 */
export function winningLinePath(cells) {
  if (cells.length === 0) return "";
  const ordered = [...cells].sort(([rowA, colA], [rowB, colB]) => colA - colB || rowA - rowB);
  return `M${ordered.map(([row, col]) => `${col + 0.5} ${row + 0.5}`).join(",")}`;
}

/**
 * The stretch of one axis that a thumbnail shows.
 * @param {number} length of the axis
 * @param {number} centre
 */
function stretchAround(length, centre) {
  const span = Math.min(length, THUMBNAIL_SPAN);
  return { span, start: Math.max(0, Math.min(length - span, centre - Math.floor(THUMBNAIL_SPAN / 2))) };
}

/**
 * A picture of a board. Of a large one it shows the part around the last mark.
 * @param {Shape & {marks: {cell: Cell, side: Sign}[], winningLine?: Cell[]}} position
 */
export function thumbnail({ rows, cols, gravity, marks, winningLine = [] }) {
  const [lastRow, lastCol] = marks.at(-1)?.cell ?? [0, 0];
  const down = stretchAround(rows, lastRow);
  const across = stretchAround(cols, lastCol);
  const density = Math.max(rows, cols) >= DENSE_SPAN ? "dense" : "";
  return svgElement(
    "svg",
    {
      class: `thumbnail ${gravity ? "framed" : density}`,
      viewBox: `${across.start} ${down.start} ${across.span} ${down.span}`,
      "aria-hidden": "true",
    },
    gravity
      ? svgElement("path", { class: "holes", d: holesPath({ rows, cols }) })
      : svgElement("path", { class: "lines", d: ruledLinesPath({ rows, cols }) }),
    svgElement("path", { class: "win", d: winningLinePath(winningLine) }),
    ...marks.map(({ cell, side }) => markShape(side, gravity, cell)),
  );
}
