// Zoom by buttons, pinch or Ctrl+wheel; pan by scrolling or dragging.
import { $, clicks, show } from "./dom.js";

export const FINGER_PX = 36;

/** @param {number} size @param {AbortSignal} signal @returns {(cell: Cell) => void} brings a cell into view */
export function makeZoomable(size, signal) {
  const pane = $("window");
  let zoom = 1;
  let spread = 0;
  let dragged = 0;
  /** @type {Cell} */
  let revealed = [size / 2, size / 2];

  /** Keeps the pointed spot, or else the centre, still. @param {number} factor @param {{clientX: number, clientY: number}} [point] */
  function scale(factor, point) {
    const { left, top, width } = pane.getBoundingClientRect();
    const [x, y] = point ? [point.clientX - left, point.clientY - top] : [width / 2, width / 2];
    const { scrollLeft, scrollTop } = pane;
    const ratio = Math.max(1, Math.min(zoom * factor, (size * 64) / width)) / zoom;
    zoom *= ratio;
    $("board").style.width = `${zoom * 100}%`;
    pane.scrollTo((scrollLeft + x) * ratio - x, (scrollTop + y) * ratio - y);
  }

  /** @param {Cell} cell */
  function reveal(cell) {
    const width = pane.clientWidth;
    const [y, x] = cell.map((at) => ((at + 0.5) * width * zoom) / size - width / 2);
    const distance = Math.max(Math.abs(x - pane.scrollLeft), Math.abs(y - pane.scrollTop));
    if (distance > width * 0.45) pane.scrollTo(x, y);
    revealed = cell;
  }

  const resized = new ResizeObserver(() => {
    show({ zoom: zoom > 1 || pane.clientWidth / size < FINGER_PX });
    reveal(revealed);
  });
  resized.observe(pane);
  signal.addEventListener("abort", () => resized.disconnect());
  if (size > 20) scale((size * 26) / pane.clientWidth);
  clicks({ in: () => scale(1.6), out: () => scale(1 / 1.6) });
  if (size > 6) {
    pane.classList.add("zoomable");
    pane.onwheel = (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      scale(event.deltaY < 0 ? 1.1 : 1 / 1.1, event);
    };
    /** @param {TouchEvent} event */
    const pinch = (event) => {
      const [a, b] = event.touches;
      if (!b) return;
      if (event.cancelable) event.preventDefault();
      const now = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
      const middle = { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 };
      if (event.type === "touchmove") scale(now / (spread || now), middle);
      spread = now;
    };
    pane.addEventListener("touchstart", pinch, { passive: false });
    pane.addEventListener("touchmove", pinch, { passive: false });
  }
  pane.onpointerdown = () => {
    dragged = 0;
  };
  pane.onpointermove = ({ pointerType, buttons, movementX, movementY }) => {
    if (pointerType !== "mouse" || !buttons || zoom === 1) return;
    dragged += Math.hypot(movementX, movementY);
    pane.scrollBy(-movementX, -movementY);
  };
  pane.addEventListener("click", (event) => dragged > 6 && event.stopPropagation(), true);

  return reveal;
}
