// Decides what follows when the server turns this tab away. Most visits never load it.
import { html, onClick, setText } from "../../browser/dom.js";
import { identity } from "../../net/identity.js";
import { connect, isHungUp } from "../../net/socket.js";
import { forgetFormerPlayer } from "../../state/former-players.js";
import { toast } from "../page.js";
import { handleErasure, handleUnknownToken } from "./gone-player.js";
import { handleCodeRefusal } from "./join-code.js";
import { showScreen } from "./screen.js";

const bannedMarkup = html`
  <h1>You can’t play here <mark>for now</mark>.</h1>
  <p id="ban-reason" class="lead"></p>
  <p>Only the server’s owner can lift a ban, so ask them. This browser has forgotten nothing, and you can carry on
    once it is lifted.</p>
  <div class="actions"><button id="ban-retry" class="primary">Try again</button></div>`;

/** @param {string} reason the server's, which says whether the player or the address is banned */
function showBan(reason) {
  const isRepeat = document.getElementById("ban-reason") !== null;
  showScreen(bannedMarkup());
  if (isRepeat) toast("The ban still holds.");
  setText("ban-reason", reason);
  onClick({ "ban-retry": connect });
}

/**
 * The private link's own page says why.
 * @param {Protocol.Code} code
 */
function giveUpPrivateLink(code) {
  if (code === "bad_token") forgetFormerPlayer(identity.tokenOnTrial);
  identity.tokenOnTrial = "";
  connect();
}

/** @param {import("../../net/identity.js").Dismissal} message */
export function handleDismissal(message) {
  // The visitor has tried something else while this was loading.
  if (!isHungUp()) return;
  // The server did answer, though with a refusal.
  setText("trouble", "");
  const sentCode = identity.joinCode;
  identity.joinCode = undefined;
  if (message.type === "erased") handleErasure();
  else if (identity.tokenOnTrial) giveUpPrivateLink(message.code);
  else if (message.code === "bad_token") handleUnknownToken();
  else if (message.code === "banned") showBan(message.message);
  else handleCodeRefusal(message, sentCode);
}
