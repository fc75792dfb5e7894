// Turns a mouse, a finger and the keyboard into the choice of a cell.

/** A narrower cell is too small to hit with one tap. */
export const FINGER_PX = 36;
const PAGE_ROWS = 10;

/** @type {Record<string, ((cursor: Cell) => Cell) | undefined>} */
const CURSOR_KEYS = {
  ArrowUp: ([row, col]) => [row - 1, col],
  ArrowDown: ([row, col]) => [row + 1, col],
  ArrowLeft: ([row, col]) => [row, col - 1],
  ArrowRight: ([row, col]) => [row, col + 1],
  PageUp: ([row, col]) => [row - PAGE_ROWS, col],
  PageDown: ([row, col]) => [row + PAGE_ROWS, col],
  Home: ([row]) => [row, 0],
  End: ([row]) => [row, Infinity],
};

/**
 * @typedef {object} InputOptions
 * @property {import("./state.js").BoardState} state
 * @property {ReturnType<typeof import("./grid.js").createGrid>} grid
 * @property {(cell: Cell) => void} onChoose
 * @property {() => void} onPreview the state's preview has changed
 * @property {AbortSignal} signal
 */

/** @param {InputOptions} options */
export function listenToPointer({ state, grid, onChoose, onPreview, signal }) {
  let isFinger = false;

  /** @param {PointerEvent} event */
  function press(event) {
    isFinger = event.pointerType !== "mouse";
  }

  /** @param {PointerEvent} event */
  function hover(event) {
    if (event.pointerType !== "mouse") return;
    state.pointAt(grid.cellUnder(event), { aimed: false });
    onPreview();
  }

  /** @param {MouseEvent} event */
  function click(event) {
    const cell = grid.cellUnder(event);
    if (!cell) return;
    state.moveCursor(cell);
    grid.focusCursor();
    const needsAiming = isFinger && state.moveFor(cell) && grid.elementOf(cell).clientWidth < FINGER_PX;
    const aims = needsAiming && !state.isAimedAt(cell);
    if (isFinger) state.pointAt(aims ? cell : undefined, { aimed: true });
    onPreview();
    if (!aims) onChoose(cell);
  }

  grid.root.addEventListener("pointerdown", press, { signal });
  grid.root.addEventListener("pointerover", hover, { signal });
  grid.root.addEventListener("pointerleave", hover, { signal });
  grid.root.addEventListener("click", click, { signal });
}

/** @param {InputOptions} options */
export function listenToKeyboard({ state, grid, onChoose, onPreview, signal }) {
  /** @param {Cell} [cell] under gravity, the focus alone would not show where a mark lands */
  function pointAt(cell) {
    state.pointAt(state.gravity ? cell : undefined, { aimed: false });
    onPreview();
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    if (event.altKey || event.metaKey) return;
    const step = CURSOR_KEYS[event.key];
    if (step) {
      event.preventDefault();
      state.moveCursor(step(state.cursor));
      grid.focusCursor();
      pointAt(state.cursor);
      grid.elementOf(state.cursor).scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      onChoose(state.cursor);
    } else if (event.key === "Tab") {
      pointAt(undefined);
    }
  }

  grid.root.addEventListener("keydown", press, { signal });
}
