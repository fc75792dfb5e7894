// The names of rows and columns. They lie along the edges of the outer cells, and take no room.
import { element } from "../browser/dom.js";
import { nameColumn, nameRow } from "./notation.js";

/** @param {import("./shapes.js").Shape} shape */
export function createCoordinates(shape) {
  /** @type {(className: string, length: number, name: typeof nameRow) => HTMLElement} */
  const strip = (className, length, name) =>
    element(
      "div",
      { class: className },
      ...Array.from({ length }, (_, index) => element("span", { "data-name": name(index, shape) })),
    );
  return element(
    "div",
    { class: "board-coordinates", "aria-hidden": "true" },
    strip("row-names", shape.rows, nameRow),
    strip("column-names", shape.cols, nameColumn),
  );
}
