// The player's name and preferences, and the link that carries their identity to another device.
import {
  byId,
  html,
  onClick,
  setAttributes,
  setText,
  setVisible,
  updateChildren,
} from "../../browser/dom.js";
import { identity, ownToken, playAsGuest, playAsMyself } from "../../net/identity.js";
import { send, sendWhenOnline } from "../../net/requests.js";
import { connectionChanged, isOnline, onMessage } from "../../net/socket.js";
import { formerPlayersBut } from "../../state/former-players.js";
import { preferences } from "../../state/inbox.js";
import { formerPlayerButton } from "../../ui/former-player-button.js";
import { playerLink, privateLink, wholeAddress } from "../../ui/links.js";
import { problemWithName } from "../../ui/names.js";
import { showView, toast } from "../../ui/page.js";
import { showShareBox } from "../../ui/share.js";
import { isSoundOn, playSound, setSoundOn } from "../../ui/sound.js";
import { showErasing } from "./erasing.js";

const NAME_LOCKED = "The server’s owner has set your name, and only they can unlock it.";

const markup = html`
  <h1>This is <mark>you</mark>.</h1>
  <p class="lead">No account, no password. This browser remembers you.</p>
  <p><a id="my-page">See your ratings and games</a></p>
  <section class="card">
    <form id="rename" class="fields">
      <label class="wide">Your name<input id="name" autocomplete="nickname" aria-describedby="name-problem name-locked"></label>
      <button id="save-name" class="primary">Save</button>
    </form>
    <p id="name-locked" class="note"></p>
    <p id="name-problem" class="note warning" role="alert"></p>
    <p><label><input id="challenges" type="checkbox"> Let others challenge me</label></p>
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
  const { player, isGuest } = identity;
  if (player) setAttributes(byId("my-page"), { href: playerLink(player.id) });
  const others = formerPlayersBut(ownToken());
  updateChildren(byId("former-players"), others.map(formerPlayerButton));
  if (!isGuest && document.activeElement === byId("return")) byId("guest").focus();
  setVisible({ return: isGuest, former: others.length > 0, "my-page": player });
  hidePrivateLink();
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

/** @param {AbortSignal} signal */
function showNameField(signal) {
  const field = byId("name", HTMLInputElement);
  let owner = identity.player?.id;
  let isSaving = false;

  /** @param {string} problem */
  function setProblem(problem) {
    setText("name-problem", problem);
    setAttributes(field, { "aria-invalid": `${problem !== ""}` });
  }

  /** What is being typed stays, unless it was meant for another player. */
  function draw() {
    const { id, name = "" } = identity.player ?? {};
    const isUntouched = field.value === field.defaultValue;
    field.defaultValue = name;
    field.readOnly = identity.isNameLocked;
    setText("name-locked", identity.isNameLocked ? NAME_LOCKED : "");
    setVisible({ "save-name": !identity.isNameLocked });
    if (isUntouched || identity.isNameLocked || (owner && owner !== id)) {
      field.value = name;
      setProblem("");
    }
    owner = id;
  }

  /** @param {SubmitEvent} event */
  function save(event) {
    event.preventDefault();
    if (identity.isNameLocked) return;
    const problem = problemWithName(field.value);
    setProblem(problem);
    if (problem) return field.focus();
    isSaving = true;
    sendWhenOnline({ type: "rename", name: field.value.trim() });
  }

  /** @param {Protocol.RenamedMessage} message which may answer another tab */
  function showNewName({ player }) {
    if (isSaving && !identity.isNameLocked) {
      field.value = player.name;
      toast("Saved.");
    }
    isSaving = false;
    draw();
  }

  draw();
  byId("rename").addEventListener("submit", save);
  field.addEventListener("input", () => setProblem(""));
  onMessage("welcome", draw, signal);
  onMessage("renamed", showNewName, signal);
}

/** @param {AbortSignal} signal */
function showChallengeSwitch(signal) {
  const box = byId("challenges", HTMLInputElement);

  function draw() {
    box.checked = preferences.challenges;
    box.disabled = !isOnline();
  }

  draw();
  box.addEventListener("change", () => send({ type: "preferences", challenges: box.checked }));
  connectionChanged.listen(draw, signal);
  onMessage("preferences", draw, signal);
  onMessage("error", ({ request }) => request === "preferences" && draw(), signal);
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
  showNameField(signal);
  showChallengeSwitch(signal);
  showErasing(signal);
  byId("address", HTMLInputElement).value = wholeAddress("");
  byId("address").addEventListener("input", hidePrivateLink);
  byId("carry").addEventListener("submit", (event) => {
    event.preventDefault();
    if (identity.player) revealPrivateLink(tournament);
  });
  if (tournament) byId("reveal").focus();
  onClick({ sound: toggleSound, guest: playAsGuest, return: playAsMyself });
  onMessage("welcome", drawIdentity, signal);
}
