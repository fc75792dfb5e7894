// The frame around every view: the header, the place for the view, and the notices.
import { byId, element, setText } from "../browser/dom.js";
import { guardAgainstStrayInput } from "../browser/stray-input.js";
import { identity } from "../net/identity.js";
import { isUnknownSubscription } from "../net/requests.js";
import { connectionChanged, isHungUp, isOnline, onMessage } from "../net/socket.js";

/**
 * The server's other sentences suit people as they are.
 * @type {Partial<Record<Protocol.Code, string>>}
 */
const ERROR_SENTENCES = {
  seat_taken: "Someone else took the seat, so you are watching.",
  stale_ply: "The game moved on before your move arrived.",
  rate_limited: "That was a lot at once. Trying again in a moment…",
  unavailable: "The server can’t do that just now. Trying again…",
};
/** By the names in the server's message. */
const FOULS = {
  overline: "six or more in a row",
  "double four": "two fours at once",
  "double three": "two open threes at once",
};
const TOAST_BASE_MS = 3500;
const TOAST_MS_PER_LETTER = 40;
/** An announcement is left at least this long for a screen reader to pick up, unless many follow it. */
const ANNOUNCEMENT_MS = 3000;
const MOST_ANNOUNCEMENTS = 10;

const main = byId("view");
/** One element for all views, since a screen reader reads only changes to a status that it already knows. */
const statusLine = byId("status");
/** @type {number | undefined} */
let toastTimer;
let announcedAt = 0;
const tabTitle = { view: "", isMyTurn: false };

/**
 * Puts a view's markup on the page. The status line takes the place of its `#status`, or else goes last.
 * @param {string} className
 * @param {Node[]} content
 */
export function showView(className, ...content) {
  main.className = className;
  main.replaceChildren(...content);
  statusLine.textContent = "";
  const place = main.querySelector("#status");
  if (place) place.replaceWith(statusLine);
  else main.append(statusLine);
}

/** Clears away the last view. */
export function resetPage() {
  showView("");
  scrollTo(0, 0);
  toast("");
  setTabTitle({ view: "" });
}

/** @param {Partial<typeof tabTitle>} changes */
export function setTabTitle(changes) {
  const { view, isMyTurn } = Object.assign(tabTitle, changes);
  document.title = [isMyTurn && "● Your turn", view, "inarow"].filter(Boolean).join(" · ");
}

export function showLoading() {
  statusLine.textContent = "Loading…";
}

/**
 * Shows a sentence for long enough to read it.
 * @param {string} text
 */
export function toast(text) {
  setText("toast", text);
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(
    () => setText("toast", ""),
    TOAST_BASE_MS + TOAST_MS_PER_LETTER * text.length,
  );
}

/**
 * Says something to screen readers alone, after anything that they may not have read yet.
 * @param {string} text
 */
export function announce(text) {
  const spoken = byId("spoken");
  if (Date.now() - announcedAt > ANNOUNCEMENT_MS) spoken.replaceChildren();
  if (spoken.children.length === MOST_ANNOUNCEMENTS) spoken.firstChild?.remove();
  spoken.append(element("p", {}, text));
  announcedAt = Date.now();
}

/** @param {Protocol.ErrorMessage} error */
function describeError({ code, message }) {
  const foul = code === "forbidden_move" && Object.entries(FOULS).find(([name]) => message.includes(name));
  return foul ? `Forbidden ${foul[0]}: X may not make ${foul[1]}.` : (ERROR_SENTENCES[code] ?? message);
}

function drawName() {
  setText("me", identity.player?.name ?? "Settings");
}

export function startPage() {
  guardAgainstStrayInput();
  addEventListener("hashchange", () => main.focus({ preventScroll: true }));
  connectionChanged.listen(() => {
    setText("trouble", isOnline() ? "" : "Connection lost. Reconnecting…");
    drawName();
  });
  onMessage("renamed", drawName);
  onMessage("error", (error) => {
    if (!isHungUp() && !isUnknownSubscription(error)) toast(describeError(error));
  });
}
