// Zooms a board by its buttons, a pinch or Ctrl and the wheel, and pans it by dragging.
import { element } from "../browser/dom.js";
import { FINGER_PX } from "./input.js";

/** @typedef {{clientX: number, clientY: number}} Point */
/** @typedef {(factor: number, around?: Point) => void} ZoomBy */

const BUTTON_FACTOR = 1.6;
const WHEEL_FACTOR = 1.1;
const LARGEST_CELL_PX = 64;
/** A board with more columns starts zoomed, to cells of STARTING_CELL_PX. */
const MOST_COLUMNS_UNZOOMED = 20;
const STARTING_CELL_PX = 26;
/** On a board with no more columns, a pinch zooms the page as usual. */
const MOST_COLUMNS_WITHOUT_GESTURES = 6;
/** A cell counts as in view within this share of the pane from its centre. */
const IN_VIEW_SHARE = 0.45;
/** A press that travels further is a drag, and no click. */
const LONGEST_CLICK_PX = 6;
/** Narrower cells have no room for a coordinate each. */
const CROWDED_CELL_PX = 14;

/**
 * @param {HTMLElement} pane
 * @param {ZoomBy} zoomBy
 * @param {AbortSignal} signal
 */
function zoomByGestures(pane, zoomBy, signal) {
  let lastSpreadPx = 0;

  /** @param {WheelEvent} event */
  function wheel(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoomBy(event.deltaY < 0 ? WHEEL_FACTOR : 1 / WHEEL_FACTOR, event);
  }

  /** @param {TouchEvent} event */
  function pinch(event) {
    const [a, b] = event.touches;
    if (!b) return;
    if (event.cancelable) event.preventDefault();
    const spreadPx = Math.max(1, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY));
    const middle = { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 };
    if (event.type === "touchmove" && lastSpreadPx > 0) zoomBy(spreadPx / lastSpreadPx, middle);
    lastSpreadPx = spreadPx;
  }

  pane.classList.add("zoomable");
  pane.addEventListener("wheel", wheel, { passive: false, signal });
  pane.addEventListener("touchstart", pinch, { passive: false, signal });
  pane.addEventListener("touchmove", pinch, { passive: false, signal });
}

/**
 * For the mouse: a finger scrolls the pane without our help.
 * @param {HTMLElement} pane
 * @param {() => boolean} isZoomed
 * @param {AbortSignal} signal
 */
function panByDragging(pane, isZoomed, signal) {
  let draggedPx = 0;

  function press() {
    draggedPx = 0;
  }

  /** @param {PointerEvent} event */
  function drag({ pointerType, buttons, movementX, movementY }) {
    if (pointerType !== "mouse" || buttons === 0 || !isZoomed()) return;
    draggedPx += Math.hypot(movementX, movementY);
    pane.scrollBy(-movementX, -movementY);
  }

  /** @param {MouseEvent} event */
  function click(event) {
    if (draggedPx > LONGEST_CLICK_PX) event.stopPropagation();
  }

  pane.addEventListener("pointerdown", press, { signal });
  pane.addEventListener("pointermove", drag, { signal });
  pane.addEventListener("click", click, { capture: true, signal });
}

/**
 * @param {ZoomBy} zoomBy
 * @param {AbortSignal} signal
 */
function zoomButtons(zoomBy, signal) {
  const zoomOut = element("button", { "aria-label": "Zoom out" }, "−");
  const zoomIn = element("button", { "aria-label": "Zoom in" }, "+");
  zoomOut.addEventListener("click", () => zoomBy(1 / BUTTON_FACTOR), { signal });
  zoomIn.addEventListener("click", () => zoomBy(BUTTON_FACTOR), { signal });
  return [zoomOut, zoomIn];
}

/**
 * @param {object} options
 * @param {import("./shapes.js").Shape} options.shape
 * @param {HTMLElement} options.pane scrolls, and is already on the page
 * @param {HTMLElement} options.sheet grows inside the pane
 * @param {HTMLElement} options.toolbar gets the buttons, and is hidden where cells are large enough
 * @param {AbortSignal} options.signal
 */
export function createZoom({ shape: { rows, cols, gravity }, pane, sheet, toolbar, signal }) {
  let zoom = 1;
  /** @type {Cell} */
  let followedCell = [gravity ? rows : rows / 2, cols / 2];
  let paneWidth = 0;
  const isZoomed = () => zoom > 1;

  function markCrowding() {
    sheet.classList.toggle("crowded", sheet.clientWidth / cols < CROWDED_CELL_PX);
  }

  /** @type {ZoomBy} keeps the point, or else the centre, still */
  function zoomBy(factor, around) {
    const { left, top, width, height } = pane.getBoundingClientRect();
    const x = around ? around.clientX - left : width / 2;
    const y = around ? around.clientY - top : height / 2;
    const { scrollLeft, scrollTop } = pane;
    const newZoom = Math.max(1, Math.min(zoom * factor, (cols * LARGEST_CELL_PX) / width));
    const growth = newZoom / zoom;
    zoom = newZoom;
    sheet.style.width = `${zoom * 100}%`;
    pane.scrollTo((scrollLeft + x) * growth - x, (scrollTop + y) * growth - y);
    markCrowding();
  }

  /** @param {Cell} cell is centred unless it is in view already */
  function bringIntoView(cell) {
    followedCell = cell;
    const [row, col] = cell;
    const { clientWidth, clientHeight, scrollLeft, scrollTop } = pane;
    const cellPx = (clientWidth * zoom) / cols;
    const left = (col + 0.5) * cellPx - clientWidth / 2;
    const top = (row + 0.5) * cellPx - clientHeight / 2;
    const isInView =
      Math.abs(left - scrollLeft) <= clientWidth * IN_VIEW_SHARE &&
      Math.abs(top - scrollTop) <= clientHeight * IN_VIEW_SHARE;
    if (!isInView) pane.scrollTo(left, top);
  }

  const resizes = new ResizeObserver(() => {
    // Zooming makes a wide board's pane taller, which must not move the view.
    if (paneWidth === pane.clientWidth) return;
    paneWidth = pane.clientWidth;
    toolbar.hidden = !isZoomed() && pane.clientWidth / cols >= FINGER_PX;
    markCrowding();
    bringIntoView(followedCell);
  });
  resizes.observe(pane);
  signal.addEventListener("abort", () => resizes.disconnect());

  toolbar.append(...zoomButtons(zoomBy, signal));
  if (cols > MOST_COLUMNS_UNZOOMED) zoomBy((cols * STARTING_CELL_PX) / pane.clientWidth);
  if (cols > MOST_COLUMNS_WITHOUT_GESTURES) zoomByGestures(pane, zoomBy, signal);
  panByDragging(pane, isZoomed, signal);
  return { bringIntoView };
}
