// Who this tab plays as: says hello with the right token, and stores the one that comes back.
import { browserStorage, tabStorage } from "../browser/storage.js";
import { connect, isOnline, onMessage, reconnectLater, socketOpened, writeToSocket } from "./socket.js";

export const ownToken = () => browserStorage.read("token");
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
  if (ownToken() === identity.token) browserStorage.write("token", "");
  identity.token = identity.isGuest ? "" : ownToken();
}

socketOpened.listen(() =>
  writeToSocket({ type: "hello", token: tokenOnTrial || identity.token || undefined }),
);

onMessage("welcome", ({ player, token }) => {
  const adopted = tokenOnTrial !== "";
  tokenOnTrial = "";
  identity.player = player;
  identity.token = token;
  if (adopted) identity.isGuest = false;
  tabStorage.write("guest", identity.isGuest ? token : "");
  // An older tab must not undo an identity that was adopted since.
  if (!identity.isGuest && (adopted || !ownToken())) browserStorage.write("token", token);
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
