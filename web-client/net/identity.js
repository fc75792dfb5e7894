// Who this tab plays as: says hello with the right token, and stores the one that comes back.
import { browserStorage, tabStorage } from "../browser/storage.js";
import { connect, isOnline, onMessage, reconnectLater, socketOpened, writeToSocket } from "./socket.js";
import { readTokenCookie, writeTokenCookie } from "./token-cookie.js";

/** Past this, something bars the way to the cookie, and to be a new player is better than never to play. */
const MOST_FAILED_COOKIE_READS = 5;

/** @type {string | undefined} undefined until it has been read, which only an empty storage calls for */
let tokenInCookie;
let failedCookieReads = 0;
/** The last that this page has put in the cookie. */
let renewedToken = "";

export const ownToken = () => browserStorage.read("token") || tokenInCookie || "";
const guestToken = () => tabStorage.read("guest");

export const identity = {
  /** @type {Protocol.Player | null} null until the first welcome */
  player: null,
  /** "" asks for a new player. */
  token: guestToken() || ownToken(),
  /** A guest is this tab's alone. All other tabs are the browser's own player. */
  isGuest: guestToken() !== "",
};

/** A token from another device, which counts only once the server has accepted it. */
let tokenOnTrial = "";

/** @param {{id: string} | null | undefined} player */
export const isMe = (player) => identity.player !== null && player?.id === identity.player.id;

/** Whether a reload would come back as the same player. */
export const isIdentityStored = () => identity.token === (guestToken() || ownToken());

/** @param {boolean} isGuest */
function switchPlayer(isGuest) {
  tokenOnTrial = "";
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
  tokenOnTrial = token;
  connect();
}

function dropRefusedToken() {
  if (tokenOnTrial) {
    tokenOnTrial = "";
    return;
  }
  if (ownToken() === identity.token) {
    browserStorage.write("token", "");
    tokenInCookie = "";
  }
  identity.token = identity.isGuest ? "" : ownToken();
}

/** @param {AbortSignal} signal */
async function sayHello(signal) {
  const wouldBeNew = !tokenOnTrial && !identity.token && !identity.isGuest;
  if (wouldBeNew && tokenInCookie === undefined) {
    const token = await readTokenCookie(signal);
    if (token === undefined) failedCookieReads++;
    if (signal.aborted) return;
    if (token === undefined && failedCookieReads < MOST_FAILED_COOKIE_READS) return reconnectLater();
    tokenInCookie = token;
    identity.token = ownToken();
  }
  writeToSocket({ type: "hello", token: tokenOnTrial || identity.token || undefined });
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
  if (!browserStorage.read("token")) tokenInCookie = await readTokenCookie();
}

socketOpened.listen(sayHello);

onMessage("welcome", ({ player, token }) => {
  const adopted = tokenOnTrial !== "";
  tokenOnTrial = "";
  identity.player = player;
  identity.token = token;
  if (adopted) identity.isGuest = false;
  tabStorage.write("guest", identity.isGuest ? token : "");
  // An older tab must not undo an identity that was adopted since.
  if (!identity.isGuest && (adopted || ["", token].includes(ownToken()))) keepAsOwn(token);
});

onMessage("renamed", ({ player }) => {
  identity.player = player;
});

onMessage("error", ({ code, retry_ms }) => {
  const helloRefused = !isOnline();
  if (code === "bad_token") {
    dropRefusedToken();
    connect();
  } else if (helloRefused) {
    reconnectLater(retry_ms);
  }
});
