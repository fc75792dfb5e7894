// Asking for a game, until it comes.
import { createEvent } from "../browser/events.js";
import { identity, playAsGuest } from "../net/identity.js";
import { send, stopRepeating } from "../net/requests.js";
import { isOnline, onMessage } from "../net/socket.js";

/** @typedef {(Protocol.SeekRequest | Protocol.CreateRequest) & Settings} GameRequest */

export const lobby = {
  /** @type {GameRequest | null} what this tab has asked for and not yet got */
  request: null,
  requestedAt: 0,
  /** Another tab seeks as the same player, so the two can't be paired. */
  otherTabSeeks: false,
  /** The id of the game that this tab last asked for and got. */
  grantedGame: "",
};
export const lobbyChanged = createEvent();
/**
 * This player has a game that is new to the page, or whose invitation was just taken up.
 * @type {import("../browser/events.js").PageEvent<{state: Protocol.StateMessage, requested: boolean}>}
 */
export const gameArrived = createEvent();

let requestWasSent = false;
/** @type {Map<string, Game["status"] | "unknown">} this player's games, by id */
const knownGames = new Map();
// Tabs share one player, and so one seek.
const otherTabs = new BroadcastChannel("inarow");

export const isSeeking = () => lobby.request?.type === "seek";

/** @param {"seeking" | "also" | "gone"} news this tab began to seek, was seeking already, or stopped */
function tellOtherTabs(news) {
  otherTabs.postMessage([news, identity.player?.id]);
}

/** @param {GameRequest | null} request */
function setRequest(request) {
  stopRepeating("seek");
  lobby.request = request;
  lobby.requestedAt = Date.now();
  lobby.otherTabSeeks = false;
  lobbyChanged.emit();
}

function sendRequest() {
  if (lobby.request) send(lobby.request);
  requestWasSent = isOnline();
}

/**
 * Takes the place of a seek. A `create` can't be taken back, so a second click waits for the first.
 * @param {GameRequest} request
 */
export function requestGame(request) {
  if (lobby.request?.type === "create") return;
  if (isSeeking()) send({ type: "cancel" });
  setRequest(request);
  sendRequest();
  if (isSeeking()) tellOtherTabs("seeking");
}

export function withdrawRequest() {
  if (isSeeking()) send({ type: "cancel" });
  setRequest(null);
}

/** Goes on seeking as a new player, whom the other tab can meet. */
export function seekAsGuest() {
  tellOtherTabs("gone");
  lobby.otherTabSeeks = false;
  requestWasSent = false;
  playAsGuest();
  lobbyChanged.emit();
}

otherTabs.addEventListener("message", ({ data: [news, playerId] }) => {
  if (!isSeeking() || playerId !== identity.player?.id) return;
  lobby.otherTabSeeks = news !== "gone";
  if (news === "seeking") tellOtherTabs("also");
  // The tab that went took the shared seek with it.
  if (news === "gone") sendRequest();
  lobbyChanged.emit();
});

addEventListener("pagehide", () => {
  if (isSeeking()) tellOtherTabs("gone");
});

onMessage("cancelled", () => {
  if (!isSeeking()) tellOtherTabs("gone");
});

onMessage("welcome", (welcome) => {
  const newGames = welcome.games.filter((id) => !knownGames.has(id));
  const grantedAsTheConnectionBroke = lobby.request && requestWasSent && newGames.length > 0;
  if (grantedAsTheConnectionBroke) return;
  for (const id of newGames) knownGames.set(id, "unknown");
  sendRequest();
});

onMessage("error", ({ request, retry_ms }) => {
  const isRefusedForGood = lobby.request && request === lobby.request.type && retry_ms === undefined;
  if (isRefusedForGood) setRequest(null);
});

onMessage("state", (state) => {
  if (!state.you) return;
  const earlierStatus = knownGames.get(state.game);
  knownGames.set(state.game, state.status);
  const isNew = earlierStatus === undefined && state.status !== "over";
  const wasTakenUp = earlierStatus === "waiting" && state.status === "playing";
  if (!isNew && !wasTakenUp) return;

  const requested = lobby.request !== null;
  if (requested) {
    lobby.grantedGame = state.game;
    setRequest(null);
  }
  gameArrived.emit({ state, requested });
});
