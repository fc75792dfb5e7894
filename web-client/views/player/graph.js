// A rating's history, as a line and as a table.
import { byId, element, setVisible, svgElement } from "../../browser/dom.js";
import { updateList } from "../../browser/lists.js";
import { gameLink } from "../../ui/links.js";
import { counted, formatSigned } from "../../ui/words.js";

/** @typedef {{game: string, endedAt: number, rating: number, change: number}} Point after one game */

const SIZE = { width: 300, height: 150 };
const PLOT = { left: 36, right: 294, top: 8, bottom: 126 };
const STEPS = [10, 25, 50, 100, 250, 500, 1000];
const MOST_BANDS = 4;
const DAY_FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/**
 * Round ratings to rule the graph with, from below the lowest value to above the highest.
 * @param {number[]} values
 */
function levelsAround(values) {
  const [low, high] = [Math.min(...values) - 1, Math.max(...values) + 1];
  const bandsAt = (/** @type {number} */ step) => Math.ceil(high / step) - Math.floor(low / step);
  const step = STEPS.find((size) => bandsAt(size) <= MOST_BANDS) ?? Math.max(...STEPS);
  return Array.from({ length: bandsAt(step) + 1 }, (_, index) => (Math.floor(low / step) + index) * step);
}

/**
 * Games are evenly spaced, since many are played in one sitting.
 * @param {number[]} values
 * @param {string[]} days the first and the last
 */
function picture(values, [firstDay, lastDay]) {
  const levels = levelsAround(values);
  const [floor, ceiling] = [Math.min(...levels), Math.max(...levels)];
  const { left, right, top, bottom } = PLOT;
  const yOf = (/** @type {number} */ value) =>
    bottom - ((value - floor) / (ceiling - floor)) * (bottom - top);
  const line = values.map(
    (value, index) => `${left + (index / (values.length - 1)) * (right - left)} ${yOf(value)}`,
  );
  return svgElement(
    "svg",
    { viewBox: `0 0 ${SIZE.width} ${SIZE.height}`, role: "img", "aria-labelledby": "graph-note" },
    ...levels.flatMap((level) => [
      svgElement("path", { class: "lines", d: `M${left} ${yOf(level)}H${right}` }),
      svgElement("text", { x: 0, y: yOf(level), dy: "0.35em" }, `${level}`),
    ]),
    svgElement("path", { class: "area", d: `M${line.join("L")}V${bottom}H${left}z` }),
    svgElement("path", { class: "x trace", d: `M${line.join("L")}` }),
    svgElement("path", { class: "x latest", d: `M${line.at(-1)}h0` }),
    svgElement("text", { x: left, y: SIZE.height - 4 }, firstDay !== lastDay && firstDay),
    svgElement("text", { x: right, y: SIZE.height - 4, "text-anchor": "end" }, lastDay),
  );
}

/** @param {Point} point */
function tableRow({ game, endedAt, change, rating }) {
  return element(
    "tr",
    { "data-key": game },
    element("td", {}, element("a", { href: gameLink(game) }, DAY_FORMAT.format(endedAt))),
    element("td", {}, formatSigned(change)),
    element("td", {}, `${Math.round(rating)}`),
  );
}

/**
 * @param {Point[]} points the oldest first
 * @param {string} gameName
 * @returns {string} what the graph shows, in words
 */
export function drawGraph(points, gameName) {
  updateList(byId("figure-rows"), points.map(tableRow).reverse());
  setVisible({ figures: points.length > 0, graph: points.length > 0 });
  if (points.length === 0) return `No recent game of ${gameName} changed this rating.`;

  const [first, last] = [points[0], points[points.length - 1]];
  const values = [first.rating - first.change, ...points.map(({ rating }) => rating)].map(Math.round);
  const days = [first, last].map(({ endedAt }) => DAY_FORMAT.format(endedAt));
  byId("graph").replaceChildren(picture(values, days));
  const span = `from ${values[0]} to ${values.at(-1)} over ${counted(points.length, "rated game")}`;
  return `${gameName}: ${span}. Highest ${Math.max(...values)}, lowest ${Math.min(...values)}.`;
}
