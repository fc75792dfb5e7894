// What the browser forgets, and what the page says, when its player is erased or the server does not know the token.
import { byId, html, onClick, setText } from "../../browser/dom.js";
import { STORAGE_PREFIX } from "../../browser/storage.js";
import { identity, ownToken, playAsMyself } from "../../net/identity.js";
import { dropWaitingRequest } from "../../net/requests.js";
import { connect, onMessage } from "../../net/socket.js";
import { writeTokenCookie } from "../../net/token-cookie.js";
import { wasErasureAsked } from "../../state/erasure.js";
import {
  forgetFormerPlayer,
  formerPlayers,
  formerPlayersBut,
  keepFormerPlayer,
} from "../../state/former-players.js";
import { withdrawRequest } from "../../state/lobby.js";
import { formerPlayerButton } from "../former-player-button.js";
import { HOME_LINK } from "../links.js";
import { toast } from "../page.js";
import { showScreen } from "./screen.js";

/** What follows the prefix. Any other key with a slash belongs to a server at a deeper path of this site. */
const OWN_KEY = /^(offers\/.*|[^/]*)$/;

const erasedMarkup = html`
  <h1>Your player is <mark>erased</mark>.</h1>
  <p class="lead">The name, the ratings and the private link are gone from the server, and this browser has forgotten
    them. The games stay for their opponents, as those of “Erased player”.</p>
  <div id="fresh-starts" class="actions"><button id="start-anew">Start as a new player</button></div>`;

const unknownMarkup = html`
  <h1>Your player is <mark>gone</mark>.</h1>
  <p class="lead">The server no longer knows you. Your player has been erased, or the server has lost its data.</p>
  <div id="fresh-starts" class="actions"><button id="start-anew">Start as a new player</button></div>`;

/** @param {"localStorage" | "sessionStorage"} area */
function emptyStorage(area) {
  try {
    for (const key of Object.keys(window[area])) {
      const isOurs = key.startsWith(STORAGE_PREFIX) && OWN_KEY.test(key.slice(STORAGE_PREFIX.length));
      if (isOurs) window[area].removeItem(key);
    }
  } catch {
    // A browser that forbids storage has nothing in it.
  }
}

/** The browser's earlier players were not erased, and stay. */
function forgetOwnPlayer() {
  const others = formerPlayers();
  emptyStorage("localStorage");
  for (const player of others.reverse()) keepFormerPlayer(player);
  writeTokenCookie("");
}

/** From here on, no hello carries the token. */
function retireToken() {
  forgetFormerPlayer(identity.token);
  identity.unknownToken = identity.token;
  identity.token = identity.isGuest ? "" : ownToken();
}

/** @param {Node} content */
function showGone(content) {
  identity.player = null;
  setText("me", "Settings");
  setText("spoken", "");
  // What was asked for while offline, such as a name, must not pass to the next player.
  dropWaitingRequest();
  withdrawRequest();
  // A fresh front page takes the place of whatever showed the name.
  history.replaceState(null, "", HOME_LINK);
  dispatchEvent(new HashChangeEvent("hashchange"));
  showScreen(content);
  // Another tab may have made the browser someone else meanwhile.
  if (identity.token) setText("start-anew", "Go on as this browser’s other player");
  onClick({ "start-anew": identity.isGuest ? connect : playAsMyself });
  byId("fresh-starts").append(...formerPlayersBut(ownToken()).map(formerPlayerButton));
}

export function handleErasure() {
  const isOwnPlayer = ownToken() === identity.token || (!identity.isGuest && ownToken() === "");
  retireToken();
  emptyStorage("sessionStorage");
  if (isOwnPlayer) forgetOwnPlayer();
  showGone(erasedMarkup());
}

/**
 * Unless this browser asked for an erasure, the server may only be running on the wrong database for a while.
 * So the token, which says nothing of its player, stays stored until a new one takes its place.
 */
export function handleUnknownToken() {
  if (wasErasureAsked()) return handleErasure();
  retireToken();
  if (identity.player) return showGone(unknownMarkup());
  const welcomed = new AbortController();
  onMessage(
    "welcome",
    () => {
      welcomed.abort();
      toast("The server no longer knows you, so you are a new player.");
    },
    welcomed.signal,
  );
  connect();
}
