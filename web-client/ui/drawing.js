// Marks, lines and small boards, as SVG with one unit to a cell.
import { h } from "./dom.js";
import { named, terms } from "./words.js";

/** @param {string} side */
export const mark = (side) =>
  h(`svg.${side}`, { viewBox: "0 0 1 1", "aria-hidden": "true" }, h("use", { href: `#${side}` }));

/** @param {number} size */
export const gridPath = (size) =>
  Array.from({ length: size - 1 }, (_, i) => `M0 ${i + 1}h${size}M${i + 1} 0v${size}`).join("");

/** Lines as a hand draws them: a little short, a little bent. @param {number} size */
export function sketchPath(size) {
  const [inset, length] = [size * 0.04, size * 0.92];
  return Array.from({ length: size - 1 }, (_, i) => {
    const bend = size * (i % 2 ? 0.009 : -0.007);
    return `M${inset} ${i + 1}q${length / 3} ${bend} ${length} 0M${i + 1} ${inset}q${-bend} ${length / 2} 0 ${length}`;
  }).join("");
}

/** @param {Cell[]} [line] */
export const linePath = (line) =>
  line?.length
    ? `M${line.map(([row, col]) => `${col + 0.5} ${row + 0.5}`).sort((a, b) => a.localeCompare(b, "en", { numeric: true }))}`
    : "";

/** Shows at most 15 cells across, around the last move. @param {Position} position */
export function thumbnail({ size, moves, line }) {
  const span = Math.min(size, 15);
  const [top, left] = (moves.at(-1) ?? [0, 0]).map((at) => Math.max(0, Math.min(size - span, at - 7)));
  return h(
    size > 9 ? "svg.thumbnail.dense" : "svg.thumbnail",
    { viewBox: `${left} ${top} ${span} ${span}`, "aria-hidden": "true" },
    h("path.lines", { d: gridPath(size) }),
    h("path.win", { d: linePath(line) }),
    ...moves.map(([y, x], ply) => h(`use.${"xo"[ply % 2]}`, { href: `#${"xo"[ply % 2]}`, x, y })),
  );
}

/** @param {Game} game */
export function preview(game) {
  const { x, o } = game.players;
  return h(
    "a",
    { href: `#/g/${game.game}` },
    thumbnail(game),
    h("div", {}, mark("x"), x && named(x)),
    h("div", {}, mark("o"), o && named(o)),
    !game.tournament && h("small", {}, terms(game)),
  );
}
