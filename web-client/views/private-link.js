// Where a private link leads: asks before this browser becomes the link's player.
import { byId, html, onClick } from "../browser/dom.js";
import { adoptToken, identity, ownToken } from "../net/identity.js";
import { onMessage } from "../net/socket.js";
import { keepFormerPlayer } from "../state/former-players.js";
import { HOME_LINK, PROFILE_LINK, privateLink, tournamentLink } from "../ui/links.js";
import { showView, toast } from "../ui/page.js";

const REFUSED = "That link’s player is not known here, so you stay as you were.";

const markup = html`
  <h1>Continue <mark>here</mark>?</h1>
  <p class="lead">This private link makes this browser the player who made it, with their games and tournaments.
    Use it only if it is your own.</p>
  <p>The player that this browser is now is kept. To go back, click your name at the top right.</p>
  <div class="actions">
    <button id="adopt" class="primary">Use this identity</button>
    <a id="stay" href="#/">No, stay as I am</a>
  </div>`;

/** @param {string} token */
function adopt(token) {
  const own = ownToken();
  // A guest's tab does not know the name of the browser's own player.
  const name = identity.token === own ? identity.player?.name : undefined;
  if (own && own !== token) keepFormerPlayer({ token: own, name: name ?? "an earlier player" });
  adoptToken(token);
}

/** @param {Protocol.ErrorMessage} error */
function explainRefusal({ code, message }) {
  if (!identity.tokenOnTrial) return;
  if (code === "bad_token") toast(REFUSED);
  if (code === "banned") toast(`That link can’t be used now. ${message}`);
}

/** @param {Visit} visit */
export function open({ params, signal }) {
  /** @type {Visit["params"]} */
  const { token, tournament } = params.token ? params : (history.state?.privateLink ?? params);
  if (!token) return location.replace(PROFILE_LINK);
  // Takes the secret out of the address bar. The history entry keeps it through a reload, until it is answered.
  history.replaceState({ privateLink: { token, tournament } }, "", privateLink(""));
  showView("narrow", markup());
  onClick({ adopt: () => adopt(token) });
  byId("stay").addEventListener("click", (event) => {
    event.preventDefault();
    location.replace(HOME_LINK);
  });
  const destination = tournament ? tournamentLink(tournament) : HOME_LINK;
  onMessage("error", explainRefusal, signal);
  onMessage("welcome", (welcome) => welcome.token === token && location.replace(destination), signal);
}
