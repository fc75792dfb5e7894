// What the server is asked about the position on the board. Each kind of question has one request under way at most.
import { createEvent } from "../../browser/events.js";
import { ask } from "../../net/study.js";
import { movesTo } from "./tree.js";

/** @import { Answer, Failure } from "../../net/study.js" */
/** @import { MoveNode } from "./tree.js" */

/** @typedef {{result: Side | "draw" | null, line: Cell[], forbidden: Cell[]}} Facts */
/** @typedef {{value: Side | "draw" | null, best: Cell[], score: number, line: Cell[]}} Evaluation */

const FIRST_RETRY_MS = 1000;
const SLOWEST_RETRY_MS = 8000;
/** A search can't be called off, so none is begun for a position that is only stepped through. */
const SETTLE_MS = 150;

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** An answer has come, or a request has failed. */
export const answered = createEvent();

/** @template T */
class Question {
  /** @type {WeakMap<MoveNode, Answer<T>>} */
  #answers = new WeakMap();
  /** @type {{rules: Rules, node: MoveNode} | undefined} */
  #wanted;
  /** @type {Failure | undefined} why the last request is to be repeated */
  #trouble;
  #isAsking = false;

  /**
   * @param {string} path
   * @param {number} settleMs how long a position must stay wanted before it is asked about
   */
  constructor(path, settleMs) {
    this.path = path;
    this.settleMs = settleMs;
  }

  /**
   * What is known so far. The rest is asked for, in place of whatever was wanted before.
   * @param {{rules: Rules, node: MoveNode}} position
   * @returns {Answer<T> | undefined}
   */
  about({ rules, node }) {
    this.#wanted = { rules, node };
    if (!this.#isAsking) this.#keepAsking();
    return this.#answers.get(node) ?? (this.#trouble && { failure: this.#trouble });
  }

  stop() {
    this.#wanted = undefined;
  }

  async #keepAsking() {
    this.#isAsking = true;
    let retryMs = FIRST_RETRY_MS;
    while (this.#wanted && !this.#answers.has(this.#wanted.node)) {
      const { rules, node } = this.#wanted;
      if (this.settleMs > 0) await pause(this.settleMs);
      if (this.#wanted?.node !== node) continue;
      const answer = await ask(this.path, JSON.stringify({ ...rules, moves: movesTo(node) }));
      this.#trouble = answer.failure?.mayPass ? answer.failure : undefined;
      if (!this.#trouble) this.#answers.set(node, answer);
      answered.emit();
      if (this.#trouble) await pause(Math.max(retryMs, this.#trouble.waitMs));
      retryMs = this.#trouble ? Math.min(2 * retryMs, SLOWEST_RETRY_MS) : FIRST_RETRY_MS;
    }
    this.#trouble = undefined;
    this.#isAsking = false;
  }
}

/** @type {Question<Facts>} */
export const facts = new Question("api/position", 0);
/** @type {Question<Evaluation>} */
export const evaluations = new Question("api/analysis", SETTLE_MS);
