// A board's cells: one element each, which holds its mark, takes focus and has a name for screen readers.
import { element, setAttributes } from "../browser/dom.js";
import { describeCell, nameCell } from "./notation.js";
import { markIcon } from "./shapes.js";
import { isPlayed } from "./state.js";

/** @import { BoardState, Look, Mark } from "./state.js" */

/** @type {Partial<Record<Look, string>>} */
const LOOK_WORDS = {
  forbidden: "forbidden",
  hint: "proven best",
  guess: "suggested without proof",
  mistake: "losing move",
  missed: "a win was on the board",
};

/**
 * @param {BoardState} state
 * @param {number} index
 * @param {Mark} [mark]
 */
function labelOf(state, index, mark) {
  const look = mark?.look && LOOK_WORDS[mark.look];
  const content = isPlayed(mark)
    ? [mark.side.toUpperCase(), mark.number && `move ${mark.number}`]
    : ["empty"];
  return [describeCell(state.cellAt(index)), ...content, look].filter(Boolean).join(", ");
}

/** @param {Mark} [mark] */
const signOf = (mark) => (mark?.look === "forbidden" ? mark.look : mark?.side);

/** @param {BoardState} state */
export function createGrid(state) {
  const { rows, cols, gravity } = state;
  const cells = Array.from({ length: rows * cols }, (_, index) =>
    element("div", {
      role: "gridcell",
      "aria-label": labelOf(state, index),
      "aria-description": nameCell(state.cellAt(index), state),
    }),
  );
  const name = gravity ? "Board. Pick a column, and Enter drops a disc" : "Board";
  const root = element("div", { class: "board-grid", role: "grid", "aria-label": name });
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
    setAttributes(cells[index], { class: classes, "aria-label": labelOf(state, index, mark) });
    if (mark?.number) cells[index].dataset.number = `${mark.number}`;
    else delete cells[index].dataset.number;
    const sign = signOf(mark);
    // A disc falls once: as it is sent, and not again as it is confirmed.
    if (sign === signOf(drawnMarks.get(index))) return;
    if (sign) cells[index].replaceChildren(markIcon(sign, gravity));
    else cells[index].replaceChildren();
    if (gravity) cells[index].style.setProperty("--fall", `${state.cellAt(index)[0] + 1}`);
  }

  /** Touches only the cells that changed: there may be 10,000. */
  function drawMarks() {
    for (const index of new Set([...drawnMarks.keys(), ...state.marks.keys()])) {
      const [drawn, mark] = [drawnMarks.get(index), state.marks.get(index)];
      const isSame =
        drawn?.side === mark?.side && drawn?.look === mark?.look && drawn?.number === mark?.number;
      if (!isSame) drawCell(index, mark);
    }
    drawnMarks = state.marks;
    drawCursor();
  }

  /** The whole board is one stop for the Tab key. */
  function drawCursor() {
    if (gravity) {
      setAttributes(elementOf(state.cursor), { "aria-description": state.describeColumn(state.cursor[1]) });
    }
    if (tabStop === elementOf(state.cursor)) return;
    tabStop?.removeAttribute("tabindex");
    tabStop?.removeAttribute("aria-description");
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
