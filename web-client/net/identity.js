// Who this tab plays as: says hello with the right token, and stores the one that comes back.
import { createEvent } from "../browser/events.js";
import { browserStorage, tabStorage } from "../browser/storage.js";
import {
  connect,
  hangUp,
  isOnline,
  onMessage,
  reconnectLater,
  socketOpened,
  writeToSocket,
} from "./socket.js";
import { readTokenCookie, writeTokenCookie } from "./token-cookie.js";

/** @typedef {Protocol.ErrorMessage | Protocol.ErasedMessage} Dismissal */

/**
 * The server will not have this tab as it is, so the page has hung up. ui/admission/ decides what follows.
 * @type {import("../browser/events.js").PageEvent<Dismissal>}
 */
export const dismissed = createEvent();

/** Past this, something bars the way to the cookie, and to be a new player is better than never to play. */
const MOST_FAILED_COOKIE_READS = 5;

/** @type {string | undefined} undefined until it has been read, which only an empty storage calls for */
let tokenInCookie;
let failedCookieReads = 0;
/** The last that this page has put in the cookie. */
let renewedToken = "";

const storedToken = () => browserStorage.read("token") || tokenInCookie || "";
export const ownToken = () => (storedToken() === identity.unknownToken ? "" : storedToken());
export const guestToken = () => tabStorage.read("guest");

export const identity = {
  /** @type {Protocol.Player | null} null until the first welcome */
  player: null,
  /** "" asks for a new player. */
  token: guestToken() || storedToken(),
  /** A guest is this tab's alone. All other tabs are the browser's own player. */
  isGuest: guestToken() !== "",
  /** A token from another device, which counts only once the server has accepted it. */
  tokenOnTrial: "",
  /** The last that the server did not know. It may still be stored. */
  unknownToken: "",
  /** @type {string | undefined} what a newcomer's hello carries, until it is answered */
  joinCode: undefined,
  isNameLocked: false,
  newcomersNeedCode: false,
};

/** @param {{id: string} | null | undefined} player */
export const isMe = (player) => identity.player !== null && player?.id === identity.player.id;

/** Whether a reload would come back as the same player. */
export const isIdentityStored = () => identity.token === (guestToken() || ownToken());

/** @param {boolean} isGuest */
function switchPlayer(isGuest) {
  identity.tokenOnTrial = "";
  identity.player = null;
  identity.isGuest = isGuest;
  identity.token = isGuest ? "" : ownToken();
  connect();
}

export const playAsGuest = () => switchPlayer(true);
export const playAsMyself = () => switchPlayer(false);

/**
 * Makes the browser another player, if the server knows the token.
 * @param {string} token
 */
export function adoptToken(token) {
  if (token === "") return playAsMyself();
  identity.tokenOnTrial = token;
  connect();
}

/** @param {AbortSignal} signal */
async function sayHello(signal) {
  const wouldBeNew = !identity.tokenOnTrial && !identity.token && !identity.isGuest;
  if (wouldBeNew && tokenInCookie === undefined) {
    const token = await readTokenCookie(signal);
    if (token === undefined) failedCookieReads++;
    if (signal.aborted) return;
    if (token === undefined && failedCookieReads < MOST_FAILED_COOKIE_READS) return reconnectLater();
    tokenInCookie = token;
    identity.token = ownToken();
  }
  const token = identity.tokenOnTrial || identity.token || undefined;
  writeToSocket({ type: "hello", token, code: identity.joinCode });
}

/**
 * Each visit sets the cookie again, so that it does not expire.
 * @param {string} token
 */
async function keepAsOwn(token) {
  browserStorage.write("token", token);
  if (token === renewedToken || !(await writeTokenCookie(token))) return;
  renewedToken = token;
  // A browser that forbids storage may drop cookies too.
  tokenInCookie = browserStorage.read("token") ? undefined : await readTokenCookie();
}

socketOpened.listen(sayHello);

onMessage("welcome", ({ player, token, name_locked, needs_join_code }) => {
  const adopted = identity.tokenOnTrial !== "";
  identity.tokenOnTrial = "";
  identity.isNameLocked = Boolean(name_locked);
  identity.newcomersNeedCode = Boolean(needs_join_code);
  identity.player = player;
  identity.token = token;
  if (adopted) identity.isGuest = false;
  tabStorage.write("guest", identity.isGuest ? token : "");
  // An older tab must not undo an identity that was adopted since.
  if (!identity.isGuest && (adopted || ["", token].includes(ownToken()))) keepAsOwn(token);
});

onMessage("renamed", ({ player, name_locked }) => {
  identity.player = player;
  identity.isNameLocked = Boolean(name_locked);
});

/** @param {Dismissal} message */
function dismiss(message) {
  hangUp();
  dismissed.emit(message);
}

onMessage("erased", dismiss);

onMessage("error", (error) => {
  // Only a ban ends a connection that has been welcomed.
  if (isOnline() && error.code !== "banned") return;
  if (identity.joinCode || ["bad_token", "bad_code", "banned"].includes(error.code)) dismiss(error);
  else reconnectLater(error.retry_ms);
});
