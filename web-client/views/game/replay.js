// Stepping through a finished game, and its review.
import { describeCell } from "../../board/notation.js";
import { byId, onClick, setText, setVisible } from "../../browser/dom.js";
import { fetchAnalysis } from "../../net/http.js";
import { review } from "../../state/review.js";
import { marksOf, sideOfPly } from "../../state/rules.js";
import { announce } from "../../ui/page.js";

/** @import { Mark, Position } from "../../board/state.js" */
/** @typedef {{ply: number, hints: Cell[]}} Mistake the losing move, and those to consider in its place */

const MOST_REVIEW_TRIES = 6;
const REVIEW_RETRY_MS = 1000;

/**
 * @param {Game} game one that is over
 * @param {{onStep: () => void, signal: AbortSignal}} options
 */
export function createReplay(game, { onStep, signal }) {
  const lastPly = game.moves.length;
  const slider = byId("ply", HTMLInputElement);
  let shownPly = lastPly;
  /** @type {Mistake | undefined} */
  let mistake;

  const shownMistake = () => (mistake?.ply === shownPly ? mistake : undefined);

  function drawProgress() {
    slider.valueAsNumber = shownPly;
    setText("count", `${shownPly}/${lastPly}`);
    setVisible({ legend: shownMistake() });
  }

  /** @param {number} ply */
  function goTo(ply) {
    shownPly = Math.max(0, Math.min(lastPly, ply));
    drawProgress();
    announce(describeStep(game, shownPly, shownMistake()));
    onStep();
  }

  const steps = {
    back: () => goTo(shownPly - 1),
    forward: () => goTo(shownPly + 1),
    first: () => goTo(0),
    last: () => goTo(lastPly),
  };

  setVisible({ replay: lastPly > 0 });
  slider.max = `${lastPly}`;
  drawProgress();
  slider.addEventListener("input", () => goTo(slider.valueAsNumber));
  onClick({ back: steps.back, forward: steps.forward, mistake: () => mistake && goTo(mistake.ply) });
  onKeys({ ArrowLeft: steps.back, ArrowRight: steps.forward, Home: steps.first, End: steps.last }, signal);
  showReview(game, signal).then((found) => {
    mistake = found;
  });
  return { position: () => positionAfter(game, shownPly, shownMistake()) };
}

/**
 * Takes these keys before the board sees them. With Shift, they still move about the board.
 * @param {Record<string, (() => void) | undefined>} actions by key
 * @param {AbortSignal} signal
 */
function onKeys(actions, signal) {
  /** @param {KeyboardEvent} event */
  function press(event) {
    const action = actions[event.key];
    if (!action || event.shiftKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }
  addEventListener("keydown", press, { capture: true, signal });
}

/**
 * @param {Game} game
 * @param {number} ply
 * @param {Mistake} [mistake] if that move is it
 * @returns {Position}
 */
function positionAfter({ moves, line }, ply, mistake) {
  const lastMove = moves[ply - 1];
  /** @type {Mark[]} */
  const marks = marksOf(moves.slice(0, ply));
  if (mistake) {
    const side = sideOfPly(ply);
    for (const cell of mistake.hints) marks.push({ cell, side, look: "hint" });
    marks.push({ cell: lastMove, side, look: "mistake" });
  }
  return { marks, lastMove, winningLine: ply === moves.length ? line : undefined };
}

/**
 * @param {Game} game
 * @param {number} ply
 * @param {Mistake} [mistake] if that move is it
 */
function describeStep(game, ply, mistake) {
  if (ply === 0) return "Empty board.";
  const move = `Move ${ply}, ${sideOfPly(ply).toUpperCase()}: ${describeCell(game.moves[ply - 1], game)}.`;
  const hints = (mistake?.hints ?? []).map((cell) => `Dotted: ${describeCell(cell, game)}.`);
  return [move, ...hints].join(" ");
}

/**
 * When a whole class asks at once, the server turns some away, and has room for them a little later.
 * @param {Game} game
 * @param {AbortSignal} signal
 */
async function waitForAnalysis(game, signal) {
  for (let tries = 1; !signal.aborted; tries++) {
    const analysis = await fetchAnalysis(game.game);
    if (analysis || tries === MOST_REVIEW_TRIES) return analysis;
    await new Promise((resolve) => setTimeout(resolve, REVIEW_RETRY_MS));
  }
  return undefined;
}

/**
 * @param {Game} game
 * @param {AbortSignal} signal
 * @returns {Promise<Mistake | undefined>}
 */
async function showReview(game, signal) {
  const hasLoser = game.result === "x" || game.result === "o";
  if (!hasLoser || game.moves.length === 0) return undefined;

  setText("verdict", "Looking for the losing move…");
  const analysis = await waitForAnalysis(game, signal);
  if (signal.aborted) return undefined;
  if (!analysis) {
    setText("verdict", "The review is not available just now. Reload to try again.");
    return undefined;
  }
  const { text, ply, hints = [], legend = "" } = review(game, analysis.plies);
  setText("verdict", text);
  setText("legend", hints.length > 0 ? legend : "");
  setVisible({ mistake: ply });
  return ply ? { ply, hints } : undefined;
}
