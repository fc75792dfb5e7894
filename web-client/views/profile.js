// The player's name, sound, and the link that carries their identity to another device.
import { byId, html, onClick, setVisible } from "../browser/dom.js";
import { identity, playAsGuest, playAsMyself } from "../net/identity.js";
import { sendWhenOnline } from "../net/requests.js";
import { onMessage } from "../net/socket.js";
import { privateLink } from "../ui/links.js";
import { showView, toast } from "../ui/page.js";
import { showShareBox } from "../ui/share.js";
import { isSoundOn, playSound, setSoundOn } from "../ui/sound.js";

const markup = html`
  <h1>This is <mark>you</mark>.</h1>
  <p class="lead">No account, no password. This browser remembers you.</p>
  <section class="card">
    <form id="rename" class="fields">
      <label class="wide">Your name<input id="name" required autocomplete="nickname"></label>
      <button class="primary">Save</button>
    </form>
    <p><label><input id="sound" type="checkbox"> Play a sound for each move</label></p>
  </section>
  <section class="card">
    <h2>Take your games to another device</h2>
    <p class="note">Whoever opens this link becomes you, so keep it to yourself.</p>
    <button id="reveal">Show my private link</button>
    <div id="share" hidden></div>
  </section>
  <section class="card">
    <h2>Two players, one browser</h2>
    <p class="note">All your tabs are one player. This tab alone can be another.</p>
    <div class="actions">
      <button id="guest">Play as someone else</button>
      <button id="return">Be myself again</button>
    </div>
  </section>`;

function drawIdentity() {
  // The default leaves alone what is being typed.
  byId("name", HTMLInputElement).defaultValue = identity.player?.name ?? "";
  setVisible({ return: identity.isGuest, reveal: identity.player, share: false });
}

function revealPrivateLink() {
  showShareBox(byId("share"), privateLink(identity.token));
  setVisible({ share: true, reveal: false });
  byId("copy").focus();
}

/** @param {SubmitEvent} event */
function rename(event) {
  event.preventDefault();
  sendWhenOnline({ type: "rename", name: byId("name", HTMLInputElement).value });
}

function toggleSound() {
  setSoundOn(byId("sound", HTMLInputElement).checked);
  playSound("x");
}

/** @param {Visit} visit */
export function open({ signal }) {
  showView("narrow", markup());
  drawIdentity();
  byId("sound", HTMLInputElement).checked = isSoundOn();
  byId("rename").addEventListener("submit", rename);
  onClick({ sound: toggleSound, reveal: revealPrivateLink, guest: playAsGuest, return: playAsMyself });
  onMessage("welcome", drawIdentity, signal);
  onMessage("renamed", () => toast("Saved."), signal);
}
