// The card that says who stands better and what to play, with proof and estimate told apart.
import { nameCell } from "../../board/notation.js";
import { byId, element, setText, setVisible } from "../../browser/dom.js";
import { otherSide, sideOfPly } from "../../state/rules.js";

/** @import { Mark } from "../../board/state.js" */
/** @import { Evaluation } from "./questions.js" */

/** @type {[from: number, words: string][]} by the expected result of the side that is ahead */
const LEADS = [
  [0.88, "is far ahead"],
  [0.7, "is better"],
  [0.58, "has an edge"],
];

/** @param {Evaluation} evaluation */
function describeStanding({ value, score }) {
  if (value === "draw") return { basis: "Proven", standing: "A draw with best play" };
  if (value) return { basis: "Proven", standing: `${value.toUpperCase()} wins with best play` };
  const [leader, share] = score >= 0.5 ? ["X", score] : ["O", 1 - score];
  const lead = LEADS.find(([from]) => share >= from)?.[1];
  const standing = lead ? `${leader} ${lead} (${Math.round(100 * share)}%)` : "About even";
  return { basis: "Estimate", standing };
}

/**
 * @param {Evaluation} evaluation
 * @param {Side} mover
 * @returns {{heading: string, cells: Cell[], look?: Mark["look"]}}
 */
export function adviceOf({ value, best, line }, mover) {
  if (!value) return { heading: "Suggested", cells: line.slice(0, 1), look: "guess" };
  if (value === otherSide(mover)) return { heading: "Best move", cells: [] };
  return { heading: value === mover ? "Wins" : "Draws", cells: best, look: "hint" };
}

/**
 * @param {object} options
 * @param {(moves: Cell[]) => void} options.onPlay
 * @param {(moves: Cell[]) => void} options.onPreview with none when the preview ends
 */
export function createEvaluationCard({ onPlay, onPreview }) {
  /** @type {Evaluation | undefined} */
  let drawn;

  /**
   * @param {Cell[]} moves the button is named after the last, and plays them all
   * @param {import("./tree.js").Study} study
   */
  function moveButton(moves, { rules, node }) {
    const name = nameCell(moves[moves.length - 1], rules);
    const button = element("button", { class: `by-${sideOfPly(node.ply + moves.length)}` }, name);
    button.addEventListener("click", () => onPlay(moves));
    for (const type of ["mousemove", "focus"]) button.addEventListener(type, () => onPreview(moves));
    for (const type of ["mouseleave", "blur"]) button.addEventListener(type, () => onPreview([]));
    return button;
  }

  return {
    /** @param {string} text in place of an evaluation */
    say(text) {
      drawn = undefined;
      byId("evaluation").dataset.basis = "";
      setText("basis", "");
      setText("standing", text);
      setVisible({ advice: false });
    },
    /**
     * @param {Evaluation} evaluation
     * @param {import("./tree.js").Study} study
     */
    show(evaluation, study) {
      if (evaluation === drawn) return;
      drawn = evaluation;
      const { line, score } = evaluation;
      const { basis, standing } = describeStanding(evaluation);
      const { heading, cells } = adviceOf(evaluation, sideOfPly(study.node.ply + 1));
      byId("evaluation").dataset.basis = basis;
      byId("balance").style.setProperty("--score", `${score}`);
      setText("basis", basis);
      setText("standing", standing);
      setText("best-heading", heading);
      byId("best").replaceChildren(...cells.map((cell) => moveButton([cell], study)));
      if (cells.length === 0 && evaluation.value) byId("best").append("Every move loses");
      byId("line").replaceChildren(...line.map((_, index) => moveButton(line.slice(0, index + 1), study)));
      setVisible({ advice: true });
    },
  };
}
