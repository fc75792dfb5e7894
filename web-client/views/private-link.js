// Where a private link leads: asks before this browser becomes the link's player.
import { html, onClick } from "../browser/dom.js";
import { adoptToken } from "../net/identity.js";
import { onMessage } from "../net/socket.js";
import { HOME_LINK, PROFILE_LINK } from "../ui/links.js";
import { showView, toast } from "../ui/page.js";

const REFUSED = "That link’s player is not known here, so you stay as you were.";

const markup = html`
  <h1>Continue <mark>here</mark>?</h1>
  <p class="lead">This private link makes this browser the player who made it, in place of the one that it is
    now. Use it only if it is your own.</p>
  <div class="actions">
    <button id="adopt" class="primary">Use this identity</button>
    <a href="#/">No, stay as I am</a>
  </div>`;

/** @param {Visit} visit */
export function open({ params: { token }, signal }) {
  // Takes the secret out of the address bar.
  history.replaceState(null, "", PROFILE_LINK);
  showView("narrow", markup());
  onClick({ adopt: () => adoptToken(token) });
  onMessage("error", ({ code }) => code === "bad_token" && toast(REFUSED), signal);
  onMessage("welcome", (welcome) => welcome.token === token && location.replace(HOME_LINK), signal);
}
