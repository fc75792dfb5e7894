// The player's name, sound, and the link that carries their identity to another device.
import { byId, element, html, onClick, setVisible } from "../browser/dom.js";
import { identity, ownToken, playAsGuest, playAsMyself } from "../net/identity.js";
import { sendWhenOnline } from "../net/requests.js";
import { onMessage } from "../net/socket.js";
import { formerPlayers } from "../state/former-players.js";
import { privateLink, wholeAddress } from "../ui/links.js";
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
    <h2>Go on from another device</h2>
    <p class="note">Your private link carries your games, and your rights as a host. Whoever opens it becomes you,
      so keep it to yourself, and off the projector.</p>
    <form id="carry">
      <div class="fields">
        <label class="whole">This server’s address, as it will be opened there<input
          id="address" required inputmode="url" autocapitalize="none" spellcheck="false"></label>
      </div>
      <button id="reveal">Show my private link</button>
    </form>
    <div id="share" hidden></div>
  </section>
  <section id="former" class="card">
    <h2>Earlier players of this browser</h2>
    <p class="note">A private link took their place. Their games and tournaments are still theirs.</p>
    <div id="former-players" class="actions"></div>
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
  const others = formerPlayers().filter(({ token }) => token !== ownToken());
  byId("former-players").replaceChildren(...others.map(returnButton));
  setVisible({ return: identity.isGuest, former: others.length > 0 });
  hidePrivateLink();
}

/** @param {import("../state/former-players.js").FormerPlayer} player */
function returnButton({ token, name }) {
  const button = element("button", {}, "Be ", element("bdi", {}, name), " again");
  button.addEventListener("click", () => location.assign(privateLink(token)));
  return button;
}

function hidePrivateLink() {
  setVisible({ reveal: identity.player, share: false });
}

/** The address as it was typed, with or without its "http://", or undefined if it is none. */
function readAddress() {
  const typed = byId("address", HTMLInputElement).value.trim();
  try {
    const { origin, pathname } = new URL(typed.includes("://") ? typed : `${location.protocol}//${typed}`);
    // Some browsers take a host with a space in it.
    return origin.startsWith("http") && !typed.includes(" ") ? origin + pathname : undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} tournament the id of the one that the link leads on to, or "" */
function revealPrivateLink(tournament) {
  const address = readAddress();
  if (!address) return toast("That is no address. It looks like http://192.168.1.20:8080/.");
  showShareBox(byId("share"), address + privateLink(identity.token) + (tournament && `/${tournament}`));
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
export function open({ params: { tournament }, signal }) {
  showView("narrow", markup());
  drawIdentity();
  byId("sound", HTMLInputElement).checked = isSoundOn();
  byId("rename").addEventListener("submit", rename);
  byId("address", HTMLInputElement).value = wholeAddress("");
  byId("address").addEventListener("input", hidePrivateLink);
  byId("carry").addEventListener("submit", (event) => {
    event.preventDefault();
    if (identity.player) revealPrivateLink(tournament);
  });
  if (tournament) byId("reveal").focus();
  onClick({ sound: toggleSound, guest: playAsGuest, return: playAsMyself });
  onMessage("welcome", drawIdentity, signal);
  onMessage("renamed", () => toast("Saved."), signal);
}
