// What the replay and the analysis board share: stepping by keyboard, and the choice of what a board shows.

import { describeCell } from "../board/notation.js";
import { element } from "../browser/dom.js";
import { isShown, setShown } from "../state/display.js";
import { marksOf, sideOfPly } from "../state/rules.js";

const TAKES_KEYS = "textarea, select, dialog, input:not([type=range], [type=checkbox])";

/**
 * Takes these keys before the board sees them. With Shift, they still move about the board.
 * @param {Record<string, (() => void) | undefined>} actions by key
 * @param {AbortSignal} signal
 */
export function onStepKeys(actions, signal) {
  /** @param {KeyboardEvent} event */
  function press(event) {
    const action = actions[event.key];
    if (!action || event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target instanceof Element && event.target.closest(TAKES_KEYS)) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }
  addEventListener("keydown", press, { capture: true, signal });
}

/**
 * @param {import("../state/display.js").DisplayOption} option
 * @param {string} label
 * @param {() => void} onChange
 */
export function displaySwitch(option, label, onChange) {
  const box = element("input", { type: "checkbox" });
  box.checked = isShown(option);
  box.addEventListener("change", () => {
    setShown(option, box.checked);
    onChange();
  });
  return element("label", { class: "switch" }, box, label);
}

/** @param {() => void} onChange */
export const boardSwitches = (onChange) => [
  displaySwitch("coordinates", "Coordinates", onChange),
  displaySwitch("numbers", "Move numbers", onChange),
];

/**
 * @param {Cell[]} moves
 * @returns {import("../board/state.js").Position} as those switches are set
 */
export function positionAfter(moves) {
  const isNumbered = isShown("numbers");
  const marks = marksOf(moves).map((mark, index) => (isNumbered ? { ...mark, number: index + 1 } : mark));
  return { marks, lastMove: moves.at(-1), coordinates: isShown("coordinates") };
}

/** @type {(ply: number, cell: Cell | undefined) => string} */
export const describeStep = (ply, cell) =>
  cell ? `Move ${ply}, ${sideOfPly(ply).toUpperCase()}: ${describeCell(cell)}.` : "Empty board.";
