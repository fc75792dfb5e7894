// The review in the replay's card: its verdict, and a button for each turning point.
import { nameCell } from "../../board/notation.js";
import { byId, element, onClick, setText, setVisible } from "../../browser/dom.js";
import { describeFailure, fetchReview } from "../../net/study.js";
import { review } from "../../state/review.js";
import { sideOfPly } from "../../state/rules.js";
import { announce } from "../../ui/page.js";

/** @import { TurningPoint } from "../../state/review.js" */

const MOST_TRIES = 4;
const RETRY_MS = 1000;

/**
 * When a whole class asks at once, the server turns some away, and has room for them a little later.
 * @param {Game} game
 * @param {AbortSignal} signal
 */
async function waitForAnalysis(game, signal) {
  for (let tries = 1; !signal.aborted; tries++) {
    const answer = await fetchReview(game.game);
    const { failure } = answer;
    if (signal.aborted) break;
    if (!failure?.mayPass || tries === MOST_TRIES) return answer;
    setText("verdict", `${describeFailure(failure)} Trying the review again…`);
    await new Promise((resolve) => setTimeout(resolve, Math.max(RETRY_MS, failure.waitMs)));
  }
  return undefined;
}

/**
 * @param {Game} game one that is over
 * @param {{onChoose: (ply: number) => void, onArrival: () => void, signal: AbortSignal}} options
 */
export function createReview(game, { onChoose, onArrival, signal }) {
  /** @type {ReturnType<typeof review>} */
  let found = { text: "", points: [] };

  /** @param {number} ply */
  const pointAt = (ply) => found.points.find((point) => point.ply === ply);

  /** @param {TurningPoint} point */
  function listItem({ ply, label }) {
    const side = sideOfPly(ply);
    const move = `${ply}. ${side.toUpperCase()} ${nameCell(game.moves[ply - 1], game)}`;
    const button = element("button", {}, element("b", { class: `by-${side}` }, move), ` ${label}`);
    button.addEventListener("click", () => onChoose(ply));
    return element("li", {}, button);
  }

  async function load() {
    setText("verdict", "Looking for the turning points…");
    const answer = await waitForAnalysis(game, signal);
    if (!answer) return;
    const { value, failure } = answer;
    if (failure) found.text = `There is no review yet. ${describeFailure(failure)}`;
    else found = review(game, value.plies);
    const { text, points, losingMove } = found;
    const isListed = points.some((point) => point !== losingMove);
    setText("verdict", text);
    byId("turning-points").replaceChildren(...points.map(listItem));
    setVisible({ "review-again": failure, mistake: losingMove, "turning-points": isListed });
    announce(`Review: ${text}${isListed ? ` Turning points: ${points.length}.` : ""}`);
    onArrival();
  }

  onClick({
    mistake: () => found.losingMove && onChoose(found.losingMove.ply),
    "review-again"() {
      byId("review").focus();
      setVisible({ "review-again": false });
      load();
    },
  });
  if (game.result !== "aborted" && game.moves.length > 0) {
    setVisible({ review: true });
    load();
  }

  return {
    pointAt,
    /** @param {number} ply the one on the board */
    draw(ply) {
      const point = pointAt(ply);
      const sentences = point && [
        point.text !== found.text && point.text,
        point.hints.length && point.legend,
      ];
      setText("legend", sentences?.filter(Boolean).join(" ") ?? "");
      for (const [index, button] of byId("turning-points").querySelectorAll("button").entries()) {
        button.setAttribute("aria-current", `${found.points[index] === point}`);
      }
    },
  };
}
