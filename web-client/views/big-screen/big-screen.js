// A tournament for a projector: everything on one screen, and nothing that is the host's alone.
import {
  byId,
  element,
  html,
  onClick,
  setAttributes,
  setText,
  setVisible,
  updateChildren,
} from "../../browser/dom.js";
import { connectionChanged, isOnline } from "../../net/socket.js";
import { takesEntries } from "../../state/entrants.js";
import { watchTournament } from "../../state/tournament-watch.js";
import { tournamentLink, wholeAddress } from "../../ui/links.js";
import { setTabTitle, showView } from "../../ui/page.js";
import { showQrCode } from "../../ui/share.js";
import { createProgress } from "../../ui/tournament-progress.js";
import { describeFault, describeTerms, entrantName } from "../../ui/tournament-words.js";
import { dotted, formatPoints } from "../../ui/words.js";
import { fitList } from "./fit.js";

const markup = html`
  <div id="screen-heading">
    <div>
      <h1 id="title" dir="auto"></h1>
      <p id="status"></p>
      <p id="screen-link"></p>
    </div>
    <img id="screen-qr" alt="QR code of the link to enter">
  </div>
  <div id="progress" role="progressbar" aria-label="Games"><div id="played"></div><div id="forfeited"></div></div>
  <p id="screen-lost" class="callout" hidden>Connection lost, so this is out of date. Reconnecting…</p>
  <p id="waiting" class="callout"><strong id="waiting-for"></strong> <span id="wait-left" role="timer"></span></p>
  <div id="screen-space"><ol id="screen-list" aria-label="Entrants"></ol></div>
  <div class="bar">
    <p id="screen-terms" class="lead"></p>
    <p class="actions">
      <button id="full-screen" class="plain">Full screen</button>
      <a id="screen-close">Close</a>
    </p>
  </div>`;

/**
 * What is wrong with an entrant, in a word or two, or "".
 * @param {Standing} row
 * @param {Tournament} tournament
 */
function describeTrouble(row, { status }) {
  const { state, forfeit_wins } = row;
  if (state === "left" || state === "removed") return state;
  if (status === "finished") return forfeit_wins > 0 ? `${forfeit_wins} by forfeit` : describeFault(row);
  return state === "offline" || state === "stalled" ? state : describeFault(row);
}

/**
 * @param {Standing} row
 * @param {Tournament} tournament
 */
function entrantItem(row, tournament) {
  const isRanked = tournament.status !== "open";
  return element(
    "li",
    isRanked && row.rank === 1 && row.points > 0 ? { class: "leader" } : {},
    isRanked && element("span", { class: "rank" }, `${row.rank}`),
    element("bdi", {}, row.player.name),
    element("small", { class: "warning" }, describeTrouble(row, tournament)),
    isRanked && element("b", {}, formatPoints(row.points)),
  );
}

/** @param {string} name */
const awaitedItem = (name) =>
  element("li", { class: "awaited" }, element("bdi", {}, name), element("small", {}, "not entered"));

function fit() {
  fitList(byId("screen-list"), byId("screen-space"));
}

function drawConnection() {
  setVisible({ "screen-lost": !isOnline() });
  byId("view").classList.toggle("stale", !isOnline());
}

/** Browsers allow it only soon after a click. Without it, the view fills the window. */
function enterFullScreen() {
  if (document.fullscreenEnabled && navigator.userActivation?.isActive) {
    document.documentElement.requestFullscreen().catch(console.warn);
  }
}

function drawFullScreenButton() {
  setVisible({ "full-screen": document.fullscreenEnabled && !document.fullscreenElement });
}

/**
 * @param {Tournament} firstState
 * @param {AbortSignal} signal
 * @returns {(tournament: Tournament) => void} draws the tournament as it is now
 */
function createScreen({ tournament: id, name }, signal) {
  const link = wholeAddress(tournamentLink(id));
  showView("big-screen", markup());
  setTabTitle({ view: name });
  setText("title", name);
  setAttributes(byId("screen-close"), { href: tournamentLink(id) });
  showQrCode(byId("screen-qr", HTMLImageElement), link);
  const progress = createProgress(signal);

  onClick({ "full-screen": enterFullScreen });
  drawFullScreenButton();
  document.addEventListener("fullscreenchange", drawFullScreenButton, { signal });
  connectionChanged.listen(drawConnection, signal);
  const resizes = new ResizeObserver(fit);
  resizes.observe(byId("screen-space"));
  signal.addEventListener("abort", () => resizes.disconnect());

  return (tournament) => {
    const { status, standings, not_entered = [], bye } = tournament;
    const isOpen = status === "open";
    progress.draw(tournament);
    byId("view").classList.toggle("entering", isOpen);
    byId("view").classList.toggle("paused", status === "paused");
    setText("screen-link", isOpen ? `Enter at ${link}` : "");
    const terms = [
      status !== "finished" && bye && `Bye: ${entrantName(tournament, bye)}`,
      describeTerms(tournament),
      !isOpen && takesEntries(tournament) && `Late entry at ${link}`,
    ];
    setText("screen-terms", dotted(terms));
    updateChildren(byId("screen-list"), [
      ...standings.map((row) => entrantItem(row, tournament)),
      ...(isOpen ? not_entered.map(awaitedItem) : []),
    ]);
    fit();
  };
}

/** @param {Visit} visit */
export function open(visit) {
  const { params, signal } = visit;
  enterFullScreen();
  signal.addEventListener("abort", () => document.fullscreenElement && document.exitFullscreen());
  watchTournament(params.id, visit, (firstState) => createScreen(firstState, signal));
}
