// A board's cells: one element each, which holds its mark, takes focus and has a name for screen readers.
import { element, setAttributes } from "../browser/dom.js";
import { markIcon } from "./shapes.js";
import { describeCell } from "./state.js";

/** @import { BoardState, Mark } from "./state.js" */

/**
 * @param {Cell} cell
 * @param {Mark} [mark]
 */
function labelOf(cell, mark) {
  const isPlayed = mark && mark.look !== "pending" && mark.look !== "hint";
  return `${describeCell(cell)}, ${isPlayed ? mark.side.toUpperCase() : "empty"}`;
}

/** @param {BoardState} state */
export function createGrid(state) {
  const { rows, cols } = state;
  const cells = Array.from({ length: rows * cols }, (_, index) =>
    element("div", { role: "gridcell", "aria-label": labelOf(state.cellAt(index)) }),
  );
  const root = element("div", { class: "board-grid", role: "grid", "aria-label": "Board" });
  for (let row = 0; row < rows; row++) {
    root.append(element("div", { role: "row" }, ...cells.slice(row * cols, (row + 1) * cols)));
  }

  /** @type {Map<number, Mark>} */
  let drawnMarks = new Map();
  /** @type {HTMLElement | undefined} */
  let tabStop;

  /** @param {Cell} cell */
  const elementOf = (cell) => cells[state.indexOf(cell)];

  /**
   * @param {number} index
   * @param {Mark} [mark]
   */
  function drawCell(index, mark) {
    const classes = [mark?.side, mark?.look].filter(Boolean).join(" ");
    setAttributes(cells[index], { class: classes, "aria-label": labelOf(state.cellAt(index), mark) });
    if (mark) cells[index].replaceChildren(markIcon(mark.side));
    else cells[index].replaceChildren();
  }

  /** Touches only the cells that changed: there may be 10,000. */
  function drawMarks() {
    for (const index of new Set([...drawnMarks.keys(), ...state.marks.keys()])) {
      const [drawn, mark] = [drawnMarks.get(index), state.marks.get(index)];
      if (drawn?.side !== mark?.side || drawn?.look !== mark?.look) drawCell(index, mark);
    }
    drawnMarks = state.marks;
  }

  /** The whole board is one stop for the Tab key. */
  function drawCursor() {
    if (tabStop === elementOf(state.cursor)) return;
    tabStop?.removeAttribute("tabindex");
    tabStop = elementOf(state.cursor);
    tabStop.tabIndex = 0;
  }

  drawCursor();
  return {
    root,
    elementOf,
    drawMarks,
    focusCursor() {
      drawCursor();
      tabStop?.focus({ preventScroll: true });
    },
    /** @param {Event} event */
    cellUnder(event) {
      const index = cells.indexOf(/** @type {HTMLDivElement} */ (event.target));
      return index < 0 ? undefined : state.cellAt(index);
    },
  };
}
