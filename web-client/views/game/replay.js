// Stepping through a finished game.
import { describeCell } from "../../board/notation.js";
import { byId, html, onClick, setAttributes, setText, setVisible } from "../../browser/dom.js";
import { sideOfPly } from "../../state/rules.js";
import { analysisLink } from "../../ui/links.js";
import { announce } from "../../ui/page.js";
import { boardSwitches, describeStep, onStepKeys, positionAfter } from "../../ui/stepping.js";
import { createReview } from "./review.js";

const markup = html`
  <div class="bar">
    <button id="back" aria-label="Previous move">←</button>
    <input id="ply" type="range" aria-label="Move">
    <span id="count" class="note"></span>
    <button id="forward" aria-label="Next move">→</button>
  </div>
  <fieldset id="review" aria-label="Review" tabindex="-1" hidden>
    <p id="verdict" class="note"></p>
    <button id="review-again" hidden>Try the review again</button>
    <button id="mistake" hidden>Show the losing move</button>
    <ol id="turning-points" aria-label="Turning points" hidden></ol>
    <p id="legend" class="note"></p>
  </fieldset>
  <div id="replay-options" class="links"><a id="analyse">Analyse this position</a></div>`;

/**
 * @param {Game} game one that is over
 * @param {{onStep: () => void, signal: AbortSignal}} options
 */
export function createReplay(game, { onStep, signal }) {
  byId("replay").replaceChildren(markup());
  const lastPly = game.moves.length;
  const slider = byId("ply", HTMLInputElement);
  const review = createReview(game, { onChoose: goTo, onArrival: redraw, signal });
  let shownPly = lastPly;

  function drawCard() {
    slider.valueAsNumber = shownPly;
    setText("count", `${shownPly}/${lastPly}`);
    setAttributes(byId("analyse"), { href: analysisLink(game.game, shownPly) });
    review.draw(shownPly);
  }

  function redraw() {
    drawCard();
    onStep();
  }

  /** @param {number} ply */
  function goTo(ply) {
    shownPly = Math.max(0, Math.min(lastPly, ply));
    redraw();
    const hints = review.pointAt(shownPly)?.hints.map(describeCell);
    const step = describeStep(shownPly, game.moves[shownPly - 1]);
    const dotted = hints?.length ? `Dotted: ${hints.join("; ")}.` : "";
    announce([step, byId("legend").textContent, dotted].filter(Boolean).join(" "));
  }

  function position() {
    const shown = positionAfter(game.moves.slice(0, shownPly));
    const point = review.pointAt(shownPly);
    if (point) {
      shown.marks[shownPly - 1].look = point.kind;
      const look = point.areHintsProven ? "hint" : "guess";
      for (const cell of point.hints) shown.marks.push({ cell, side: sideOfPly(shownPly), look });
    }
    return { ...shown, winningLine: shownPly === lastPly ? game.line : undefined };
  }

  const back = () => goTo(shownPly - 1);
  const forward = () => goTo(shownPly + 1);
  setVisible({ replay: lastPly > 0 });
  byId("replay-options").prepend(...boardSwitches(onStep));
  slider.max = `${lastPly}`;
  drawCard();
  slider.addEventListener("input", () => goTo(slider.valueAsNumber));
  onClick({ back, forward });
  onStepKeys({ ArrowLeft: back, ArrowRight: forward, Home: () => goTo(0), End: () => goTo(lastPly) }, signal);
  return { position };
}
