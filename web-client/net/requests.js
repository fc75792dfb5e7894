// Sends requests, and sends them again when the server says to wait or their answer may be stale.
import { connectionChanged, isOnline, onMessage, pageWoke, writeToSocket } from "./socket.js";

/** @type {Map<string, Protocol.Request>} the last of each type for each game, to repeat it */
const lastSent = new Map();
/** @type {Protocol.Request | undefined} */
let waitingForConnection;

/**
 * @param {string | undefined} type
 * @param {string} [game]
 */
const keyOf = (type, game = "") => `${type} ${game}`;

/**
 * Does nothing while offline.
 * @param {Protocol.Request} request
 */
export function send(request) {
  if (!isOnline()) return;
  lastSent.set(keyOf(request.type, "game" in request ? request.game : ""), request);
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
  waitingForConnection = undefined;
});

onMessage("error", ({ request, game, retry_ms }) => {
  const refused = lastSent.get(keyOf(request, game));
  // A seek is the lobby's to repeat, since it may be cancelled meanwhile.
  if (refused && retry_ms !== undefined && request !== "seek") setTimeout(() => send(refused), retry_ms);
});
