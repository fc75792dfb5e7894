// Decides what to ask the server about the position on the board, and gathers what it has said so far.
import { describeFailure } from "../../net/study.js";
import { isShown } from "../../state/display.js";
import { isMyRunningGame } from "./fair-play.js";
import { evaluations, facts } from "./questions.js";

/**
 * @typedef {object} Knowledge
 * @property {import("./questions.js").Facts} [facts]
 * @property {string} [refusal] why the position is not legal
 * @property {boolean} isPlayable until it is known to be over, or illegal
 * @property {import("./questions.js").Evaluation} [evaluation]
 * @property {string} whyNoEvaluation
 */

const THINKING = "Thinking…";

/** @param {import("../../net/study.js").Failure} failure */
const describeTrouble = (failure) => `${describeFailure(failure)}${failure.mayPass ? " Trying again…" : ""}`;

/**
 * @param {import("./tree.js").Study} study
 * @returns {Knowledge} `answered` tells when there may be more
 */
export function lookAt(study) {
  evaluations.stop();
  const { value: known, failure } = facts.about(study) ?? {};
  if (failure && !failure.mayPass) {
    const refusal = failure.message.replace("`moves` must be playable, but", "This line").replaceAll("`", "");
    return { refusal, isPlayable: false, whyNoEvaluation: refusal };
  }
  /** @param {string} whyNoEvaluation */
  const without = (whyNoEvaluation) => ({ facts: known, isPlayable: !known?.result, whyNoEvaluation });
  if (failure) return without(describeTrouble(failure));
  if (known?.result) return without("The game is over. Step back to try another move.");
  if (isMyRunningGame(study))
    return without("You are still playing this game. The computer helps once it is over.");
  if (!isShown("evaluation")) return without("The evaluation is switched off.");
  const answer = known && evaluations.about(study);
  return {
    ...without(answer?.failure ? describeTrouble(answer.failure) : THINKING),
    evaluation: answer?.value,
  };
}

export function stopLooking() {
  facts.stop();
  evaluations.stop();
}
