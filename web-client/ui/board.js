// The board: one element a cell, played by mouse, finger or keyboard.
import { $, h, set, write } from "./dom.js";
import { gridPath, linePath, mark, sketchPath } from "./drawing.js";
import { place } from "./words.js";
import { FINGER_PX, makeZoomable } from "./zoom.js";

/** @param {number} size @param {(row: number, col: number) => void} play @param {AbortSignal} signal */
export function createBoard(size, play, signal) {
  const grid = $("grid");
  /** @type {(index: number) => Cell} */
  const at = (index) => [Math.floor(index / size), index % size];
  const cells = Array.from({ length: size * size }, (_, index) =>
    h("div", { role: "gridcell", "aria-label": `${place(at(index))}, empty` }),
  );
  /** @type {Marks} */
  let drawn = new Map();
  let cursor = (size >> 1) * (size + 1);
  let aimed = -1;
  let touch = false;
  let mover = "";

  for (let i = 0; i < cells.length; i += size)
    grid.append(h("div", { role: "row" }, ...cells.slice(i, i + size)));
  cells[cursor].tabIndex = 0;
  set($("paper"), { viewBox: `0 0 ${size} ${size}` });
  set($("lines"), { d: size < 9 ? sketchPath(size) : gridPath(size) });
  $("board").className = size < 9 ? "small" : "";
  const reveal = makeZoomable(size, signal);

  /** @param {Event} event */
  const target = (event) => cells.indexOf(/** @type {HTMLElement} */ (event.target));

  /** @param {number} index or -1 @param {boolean} [aim] */
  function hover(index, aim) {
    const [y, x] = at(index);
    const free = index >= 0 && mover && !drawn.has(index);
    aimed = free && aim ? index : -1;
    set($("ghost"), { x, y, class: mover, href: free ? `#${mover}` : "" });
    set($("sight"), { d: aimed < 0 ? "" : `M0 ${y}h${size}v1H0zM${x} 0h1v${size}h-1z` });
    write("aim", aimed < 0 ? "" : "Tap again to play");
  }

  /** @param {number} index */
  function focus(index) {
    cells[cursor].removeAttribute("tabindex");
    cursor = index;
    cells[index].tabIndex = 0;
    cells[index].focus({ preventScroll: true });
  }

  grid.onpointerdown = (event) => {
    touch = event.pointerType !== "mouse";
  };
  grid.onpointerover = (event) => event.pointerType === "mouse" && hover(target(event));
  grid.onpointerleave = (event) => event.pointerType === "mouse" && hover(-1);
  grid.onclick = (event) => {
    const index = target(event);
    if (index < 0) return;
    focus(index);
    if (touch && mover && cells[index].clientWidth < FINGER_PX && aimed !== index) hover(index, true);
    else play(...at(index));
  };
  grid.onkeydown = (event) => {
    const [row, col] = at(cursor);
    const next = {
      ArrowUp: [row - 1, col],
      ArrowDown: [row + 1, col],
      ArrowLeft: [row, col - 1],
      ArrowRight: [row, col + 1],
      PageUp: [row - 10, col],
      PageDown: [row + 10, col],
      Home: [row, 0],
      End: [row, size],
    }[event.key]?.map((value) => Math.max(0, Math.min(size - 1, value)));
    if (event.altKey || event.metaKey) return;
    if (next) {
      focus(next[0] * size + next[1]);
      cells[cursor].scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (event.key === "Enter" || event.key === " ") play(row, col);
    else return;
    event.preventDefault();
  };

  let shownLast = "";
  /** @param {Marks} marks @param {string} side who may move here now, or "" @param {Cell} [last] @param {Cell[]} [line] */
  return (marks, side, last, line) => {
    for (const index of new Set([...drawn.keys(), ...marks.keys()])) {
      const look = marks.get(index) ?? "";
      if (look === drawn.get(index)) continue;
      const content = look && !/pending|hint/.test(look) ? look[0].toUpperCase() : "empty";
      set(cells[index], { class: look, "aria-label": `${place(at(index))}, ${content}` });
      cells[index].replaceChildren(look && mark(look[0]));
    }
    drawn = marks;
    if (side !== mover) {
      mover = side;
      hover(-1);
    }
    const [y, x] = last && !line ? last : [-2, -2];
    set($("last"), { x, y });
    set($("win"), { d: linePath(line), class: line ? "win swipe" : "" });
    if (last && `${last}` !== shownLast) reveal(last);
    shownLast = `${last}`;
  };
}
