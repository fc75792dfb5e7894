// Asking for a game, until it comes.
import { createEvent } from "../browser/events.js";
import { browserStorage, tabStorage } from "../browser/storage.js";
import { identity, playAsGuest } from "../net/identity.js";
import { send, stopRepeating } from "../net/requests.js";
import { isOnline, onMessage } from "../net/socket.js";
import { rulesOf } from "./presets.js";

/** @typedef {(Protocol.SeekRequest | Protocol.CreateRequest) & Settings} GameRequest */
/** @typedef {Protocol.AcceptRequest | Protocol.JoinRequest | Protocol.OfferRequest} Acceptance */

/** A page that comes back later than this was left, not reloaded. */
const RELOAD_MS = 30_000;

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
/** @type {Acceptance | null} sent and not yet answered */
let acceptance = null;
/** @type {Protocol.Against | undefined} that of the last seek, for a browser that stores nothing */
let lastAgainst;
/**
 * This player's games, by id. One that began during a disconnection is "missed" until its `state` comes.
 * @type {Map<string, Game["status"] | "unknown" | "missed">}
 */
const knownGames = new Map();
/** The id of the player whom the last connection served. */
let welcomedPlayer = "";
// Tabs share one player, and so one seek.
const otherTabs = new BroadcastChannel("inarow");

export const currentSeek = () => (lobby.request?.type === "seek" ? lobby.request : null);
const isSeeking = () => currentSeek() !== null;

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
  if (request.type === "seek") lastAgainst = request.against;
  setRequest(request);
  sendRequest();
  if (isSeeking()) tellOtherTabs("seeking");
}

/**
 * Seeks a game like this one, against those whom the front page's "Pair me with" names.
 * @param {Settings} settings
 */
export function seekAgain(settings) {
  const chosen = new URLSearchParams(browserStorage.read("settings")).get("against");
  const against = /** @type {Protocol.Against | null} */ (chosen) ?? lastAgainst;
  requestGame({ type: "seek", ...rulesOf(settings), time: settings.time, rated: settings.rated, against });
}

/**
 * Takes someone's seek, challenge or rematch offer. A seek of this tab's goes on, in case that one has gone.
 * A second click waits for the first, so that it can't start a second game.
 * @param {Acceptance} request
 */
export function takeUp(request) {
  if (acceptance || !isOnline()) return;
  acceptance = request;
  send(request);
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
  if (!isSeeking()) return;
  tellOtherTabs("gone");
  tabStorage.write("seek", JSON.stringify({ seek: currentSeek(), leftAt: Date.now() }));
});

function resumeSeekAfterReload() {
  const { seek, leftAt } = JSON.parse(tabStorage.read("seek") || "{}");
  if (!seek) return;
  tabStorage.write("seek", "");
  if (Date.now() - leftAt < RELOAD_MS) requestGame(seek);
}

onMessage("cancelled", () => {
  if (!isSeeking()) tellOtherTabs("gone");
});

onMessage("welcome", ({ games, player }) => {
  const isReconnection = player.id === welcomedPlayer;
  welcomedPlayer = player.id;
  const newGames = games.filter((id) => !knownGames.has(id));
  const grantedAsTheConnectionBroke =
    (acceptance || (lobby.request && requestWasSent)) && newGames.length > 0;
  if (isReconnection && grantedAsTheConnectionBroke) {
    requestWasSent = false;
    return;
  }
  acceptance = null;
  for (const id of newGames) knownGames.set(id, isReconnection ? "missed" : "unknown");
  sendRequest();
  if (isSeeking()) tellOtherTabs("seeking");
});

onMessage("error", ({ request, retry_ms }) => {
  if (retry_ms !== undefined) return;
  if (request === acceptance?.type) acceptance = null;
  if (lobby.request && request === lobby.request.type) setRequest(null);
});

// The offer was withdrawn just before it was accepted, so this player's own now stands in its place.
onMessage("offered", ({ game }) => {
  if (acceptance?.type === "offer" && acceptance.game === game) acceptance = null;
});

onMessage("state", (state) => {
  if (!state.you) return;
  const earlierStatus = knownGames.get(state.game);
  knownGames.set(state.game, state.status);
  const wasMissed = earlierStatus === "missed";
  const isNew = (earlierStatus === undefined || wasMissed) && state.status !== "over";
  const wasTakenUp = earlierStatus === "waiting" && state.status === "playing";
  if (!isNew && !wasTakenUp) {
    // Another tab was quicker to accept the same.
    if (acceptance?.type === "join" && acceptance.game === state.game) acceptance = null;
    if (acceptance?.type === "offer" && acceptance.game === state.rematch_of) acceptance = null;
    return;
  }

  // Any game that starts ends a seek, but an invitation made in another tab does not.
  const hasStarted = state.status === "playing";
  const answersRequest = isSeeking() ? hasStarted : lobby.request !== null && !wasTakenUp;
  const requested = !wasMissed && (answersRequest || (acceptance !== null && hasStarted));
  acceptance = null;
  if (requested) {
    lobby.grantedGame = state.game;
    // A reconnection may have sent the seek again since that game began.
    if (wasTakenUp) withdrawRequest();
    else setRequest(null);
  } else if (!requestWasSent && isSeeking()) sendRequest();
  gameArrived.emit({ state, requested });
});

resumeSeekAfterReload();
