// Sends requests, and sends them again when the server says to wait or their answer may be stale.
import { connectionChanged, isOnline, onMessage, pageWoke, writeToSocket } from "./socket.js";

const SLOWEST_REPEAT_MS = 4000;
/**
 * Pairs of requests that undo each other, so that a late repeat of one must not follow the other.
 * @type {Protocol.Request["type"][][]}
 */
const OPPOSITES = [
  ["seek", "cancel"],
  ["watch", "unwatch"],
  ["lobby_watch", "lobby_unwatch"],
  ["offer", "decline"],
  ["offer", "withdraw"],
  ["tournament_watch", "tournament_unwatch"],
  ["tournament_enter", "tournament_leave"],
  ["tournament_pause", "tournament_resume"],
];

/**
 * @typedef {object} Sent
 * @property {Protocol.Request} request
 * @property {number} refusals how many times in a row the server has said to wait
 * @property {number} [repeatTimer] set while it waits to be sent again
 */

/** @type {Map<string, Sent>} the last of each type for each game or tournament, to repeat it */
const lastSent = new Map();
/** @type {Protocol.Request | undefined} */
let waitingForConnection;

/**
 * @param {string | undefined} type
 * @param {string} [id] of the game or tournament
 */
const keyOf = (type, id = "") => `${type} ${id}`;

/** @param {{type: string, game?: string, tournament?: string}} message */
const subjectOf = ({ game, tournament }) => game ?? tournament;

/**
 * For a request that is no longer wanted, even if its refusal is yet to come.
 * @param {Protocol.Request["type"]} type
 * @param {string} [id] of the game or tournament
 */
export function stopRepeating(type, id) {
  clearTimeout(lastSent.get(keyOf(type, id))?.repeatTimer);
  lastSent.delete(keyOf(type, id));
}

/**
 * Sends nothing while offline.
 * @param {Protocol.Request} request
 */
export function send(request) {
  const id = subjectOf(request);
  const opposites = OPPOSITES.filter((pair) => pair.includes(request.type)).flat();
  for (const type of opposites) if (type !== request.type) stopRepeating(type, id);
  if (!isOnline()) return;
  const key = keyOf(request.type, id);
  // It takes the place of one that waits to be repeated, so that repeats never multiply.
  const earlier = lastSent.get(key);
  clearTimeout(earlier?.repeatTimer);
  lastSent.set(key, { request, refusals: earlier?.repeatTimer ? earlier.refusals : 0 });
  writeToSocket(request);
}

/**
 * For a click, which should not be lost. While offline, only the last is kept.
 * @param {Protocol.Request} request
 */
export function sendWhenOnline(request) {
  if (isOnline()) send(request);
  else waitingForConnection = request;
}

export function dropWaitingRequest() {
  waitingForConnection = undefined;
}

/**
 * Whether an error says that there is no such game or tournament to watch, or to stop watching.
 * @param {Protocol.ErrorMessage} error
 */
export function isUnknownSubscription({ request = "", code }) {
  return request.endsWith("watch") && ["unknown_game", "unknown_tournament", "bad_field"].includes(code);
}

/**
 * Watches a game or a tournament now, and again whenever something may have been missed.
 * @param {Protocol.WatchRequest | Protocol.TournamentWatchRequest} request
 * @param {{signal: AbortSignal, onUnknown: () => void}} options
 */
export function subscribe(request, { signal, onUnknown }) {
  const id = request.type === "watch" ? request.game : request.tournament;
  const watch = () => send(request);
  watch();
  connectionChanged.listen(watch, signal);
  pageWoke.listen(watch, signal);
  onMessage(
    "error",
    (error) => {
      // The refusal may be meant for an earlier view. The server names the id unless it is too long.
      const refusedId = error.game ?? error.tournament ?? id;
      if (error.request === request.type && refusedId === id && isUnknownSubscription(error)) onUnknown();
    },
    signal,
  );
}

onMessage("welcome", () => {
  if (waitingForConnection) send(waitingForConnection);
  dropWaitingRequest();
});

onMessage("error", (error) => {
  const { request, retry_ms } = error;
  const refused = lastSent.get(keyOf(request, subjectOf(error)));
  if (!refused || retry_ms === undefined) return;
  // A move keeps its pace, because its clock runs as soon as the server is well.
  const backOffMs =
    request === "move" || request === "choose"
      ? 0
      : Math.min(retry_ms * 2 ** refused.refusals, SLOWEST_REPEAT_MS);
  refused.refusals++;
  clearTimeout(refused.repeatTimer);
  refused.repeatTimer = window.setTimeout(() => send(refused.request), Math.max(retry_ms, backOffMs));
});
