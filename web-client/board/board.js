// A board that shows the position it is given and reports moves. It knows no rules, and a page can have many.
import { element } from "../browser/dom.js";
import { createGrid } from "./grid.js";
import { listenToKeyboard, listenToPointer } from "./input.js";
import { createCoordinates, createPaper } from "./paper.js";
import { BoardState, isSameCell } from "./state.js";
import { createZoom } from "./zoom.js";

/** Up to this many cells across, a board looks drawn by hand. */
export const LARGEST_SKETCHED = 8;

/**
 * @typedef {object} BoardOptions
 * @property {number} rows
 * @property {number} cols
 * @property {boolean} [gravity] marks are discs that fall, and any cell stands for its column
 * @property {(move: Cell) => void} [onMove] the user chose a legal move. The board waits for the next position
 * @property {(cell: Cell) => void} [onIllegalMove] the user, on their turn, chose a cell that is no move
 * @property {{pane?: string, grid?: string, lastMove?: string, winningLine?: string}} [ids] for a page that
 *   wants to address these parts. Otherwise a board has no ids
 */

/**
 * @typedef {object} Board
 * @property {(position: import("./state.js").Position) => void} setPosition
 * @property {() => void} focus
 * @property {() => void} destroy stops listening, and leaves the container empty
 */

/**
 * Needs board.css.
 * @param {HTMLElement} container an empty element on the page. The board takes its width
 * @param {BoardOptions} options
 * @returns {Board}
 */
export function createBoard(container, { rows, cols, gravity, onMove, onIllegalMove, ids = {} }) {
  const lifetime = new AbortController();
  const { signal } = lifetime;
  const state = new BoardState({ rows, cols, gravity });
  const sketched = !gravity && Math.max(rows, cols) <= LARGEST_SKETCHED;
  const look = sketched ? "sketched" : "ruled";

  const paper = createPaper(state, { sketched });
  const grid = createGrid(state);
  const coordinates = createCoordinates(state);
  const sheet = element(
    "div",
    { class: `board-sheet ${gravity ? "framed" : look}` },
    paper.root,
    grid.root,
    coordinates,
  );
  const pane = element("div", { class: rows > cols ? "board-pane tall" : "board-pane" }, sheet);
  const aimingHint = element("span", { class: "note" });
  const toolbar = element("div", { class: "board-toolbar actions" }, aimingHint);
  pane.style.setProperty("--rows", `${rows}`);
  pane.style.setProperty("--cols", `${cols}`);
  if (ids.pane) pane.id = ids.pane;
  if (ids.grid) grid.root.id = ids.grid;
  if (ids.lastMove) paper.lastMove.id = ids.lastMove;
  if (ids.winningLine) paper.winningLine.id = ids.winningLine;
  container.replaceChildren(element("div", { class: "board" }, pane, toolbar));

  function drawPreview() {
    paper.drawPreview();
    aimingHint.textContent = state.preview?.aimed ? "Tap again to play" : "";
  }

  /** @param {Cell} cell */
  function choose(cell) {
    const move = state.moveFor(cell);
    if (move) onMove?.(move);
    else if (state.mover) onIllegalMove?.(cell);
  }

  const zoom = createZoom({ shape: state, pane, sheet, toolbar, signal });
  const input = { state, grid, onChoose: choose, onPreview: drawPreview, signal };
  listenToPointer(input);
  listenToKeyboard(input);

  return {
    setPosition(position) {
      const lastMoveChanged = !isSameCell(position.lastMove, state.lastMove);
      state.setPosition(position);
      coordinates.hidden = !position.coordinates;
      grid.drawMarks();
      paper.drawHighlights();
      drawPreview();
      if (state.lastMove && lastMoveChanged) zoom.bringIntoView(state.lastMove);
    },
    focus: grid.focusCursor,
    destroy() {
      lifetime.abort();
      container.replaceChildren();
    },
  };
}
