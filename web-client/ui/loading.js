// Keeps a part of a page loaded over HTTP, and says when it could not be, so that failure never looks like emptiness.
import { byId, setText } from "../browser/dom.js";
import { repeatEvery } from "../browser/events.js";
import { connectionChanged, isOnline, onMessage } from "../net/socket.js";

const CHECK_MS = 500;
const RETRY_MS = 3000;

/**
 * Writes the line under a list.
 * @param {string} id
 * @param {string} text
 * @param {boolean} [isFailure]
 */
export function setNote(id, text, isFailure = false) {
  setText(id, text);
  byId(id).classList.toggle("warning", isFailure);
}

/**
 * @param {() => void} load called when one of my games ends, or a name changes
 * @param {AbortSignal} signal
 */
export function loadOnNews(load, signal) {
  onMessage("over", load, signal);
  onMessage("renamed", load, signal);
  onMessage("player_renamed", load, signal);
}

/** @param {string} subject such as "The leaderboard" */
export const describeFailure = (subject) => `${subject} could not be loaded. Trying again…`;

/**
 * Loads now, after each reconnection, and again after a failure.
 * @template Query, Answer
 * @param {object} part
 * @param {string} part.subject what to call it
 * @param {string} part.note the id of the line under it
 * @param {() => Query} part.query
 * @param {(query: Query) => Promise<Answer | null | undefined>} part.fetch null if the query is refused
 * @param {(answer: Answer) => string} part.draw gives the text of the note
 * @param {() => void} [part.clear] takes away the answer to an earlier query
 * @param {string} [part.refusal] what to say of a query that is refused
 * @param {number} [part.refreshMs]
 * @param {AbortSignal} signal
 * @returns {() => Promise<void>} loads again
 */
export function keepLoaded({ subject, note, query, fetch, draw, clear, refusal, refreshMs }, signal) {
  let latestLoad = 0;
  let dueAt = Infinity;
  /** As JSON. */
  let answeredQuery = "";

  async function load() {
    const asked = query();
    const isOnScreen = answeredQuery === JSON.stringify(asked);
    // The page already says that the connection is lost.
    if (isOnScreen && !isOnline()) return;
    const thisLoad = ++latestLoad;
    dueAt = Infinity;
    const answer = isOnline() ? await fetch(asked) : undefined;
    if (signal.aborted || thisLoad !== latestLoad) return;

    const isRefused = answer === null && refusal;
    if (!isRefused) dueAt = Date.now() + (answer ? (refreshMs ?? Infinity) : RETRY_MS);
    if (answer) setNote(note, draw(answer));
    else setNote(note, isRefused ? refusal : describeFailure(subject), true);
    if (!answer && !isOnScreen) clear?.();
    answeredQuery = answer || isOnScreen ? JSON.stringify(asked) : "";
  }

  setNote(note, "Loading…");
  if (isOnline()) load();
  connectionChanged.listen(load, signal);
  repeatEvery(CHECK_MS, () => Date.now() >= dueAt && load(), signal);
  return load;
}
