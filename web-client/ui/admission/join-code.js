// Gets a newcomer into a closed server: by the invitation that they opened, or else by asking for the join code.
// No socket is open while they type, so they can take as long as they like.
import { byId, html, setAttributes, setText } from "../../browser/dom.js";
import { tabStorage } from "../../browser/storage.js";
import { fetchGame } from "../../net/http.js";
import { identity, ownToken, playAsGuest, playAsMyself } from "../../net/identity.js";
import { isHungUp } from "../../net/socket.js";
import { matchAddress } from "../../router.js";
import { GAME_ROUTE } from "../../routes.js";
import { counted } from "../words.js";
import { showScreen } from "./screen.js";

const LONGEST_CODE = 64;
/** A refused invitation counts as a wrong code, so a reload must not try it again. */
const REFUSED_INVITATION_KEY = "refused-invitation";
const WRONG_CODE = "That is not this server’s code. Check it, and try again.";
const USED_INVITATION = "An invitation lets one newcomer in, and this one has been used.";
const CLOSED_INVITATION = "This invitation is closed, so it no longer lets anyone in.";
const FOR_A_GUEST = "A second player is a newcomer too.";
const FOR_A_FORGOTTEN_PLAYER = "The server no longer knows this browser’s player, so you will be a new one.";

const markup = html`
  <h1>Got the <mark>code</mark>?</h1>
  <p id="join-lead" class="lead">This server is for its members. Ask whoever runs it for the join code. You type it
    only once.</p>
  <p id="join-reason" class="callout"></p>
  <form id="join-form" class="card">
    <div class="fields">
      <label class="whole">Join code<input id="join-code" required autocomplete="off" autocapitalize="none"
        autocorrect="off" spellcheck="false" aria-describedby="join-lead join-reason join-problem"></label>
    </div>
    <p id="join-problem" class="note warning" role="alert"></p>
  </form>
  <div class="actions"><button class="primary" form="join-form">Come in</button></div>
  <p class="note">Already a player here? Open your private link from the other device, and you need no code.</p>`;

/** @type {AbortSignal | undefined} that of the form, once it has been shown */
let formSignal;
/** @type {number | undefined} */
let retryTimer;

const gameInAddress = () => matchAddress(GAME_ROUTE.path)?.id;

/** @param {Protocol.StateMessage} game */
const isInvitation = ({ kind, invited, rematch_of }) => kind === "invited" && !invited && !rematch_of;

/** @param {string} code */
function tryCode(code) {
  clearTimeout(retryTimer);
  // A second press, before the answer to the first, would use up a second try.
  if (identity.joinCode === code) return;
  identity.joinCode = code;
  if (identity.isGuest) playAsGuest();
  else playAsMyself();
}

/** @param {string} problem */
function setProblem(problem) {
  setText("join-problem", problem);
  setAttributes(byId("join-code"), { "aria-invalid": `${problem === WRONG_CODE}` });
}

/** @param {SubmitEvent} event */
function submit(event) {
  event.preventDefault();
  const code = byId("join-code", HTMLInputElement).value.trim();
  const couldBeRight = code !== "" && [...code].length <= LONGEST_CODE;
  setProblem(couldBeRight ? "" : WRONG_CODE);
  if (couldBeRight) tryCode(code);
}

/** Another tab has got in, and all tabs are one player. */
function followOtherTab() {
  if (!identity.isGuest && ownToken() && isHungUp()) playAsMyself();
}

/** Leaves a form that is there already as it is. */
function showForm() {
  if (formSignal && !formSignal.aborted) return;
  const signal = showScreen(markup());
  formSignal = signal;
  byId("join-form").addEventListener("submit", submit);
  byId("join-code").addEventListener("input", () => {
    clearTimeout(retryTimer);
    setProblem("");
  });
  addEventListener("hashchange", tryInvitationOrAsk, { signal });
  addEventListener("storage", followOtherTab, { signal });
  signal.addEventListener("abort", () => clearTimeout(retryTimer));
}

/** @param {string} [invitationProblem] */
function askForCode(invitationProblem) {
  showForm();
  const whyNew = identity.isGuest ? FOR_A_GUEST : identity.unknownToken && FOR_A_FORGOTTEN_PLAYER;
  setText("join-reason", [whyNew, invitationProblem].filter(Boolean).join(" "));
}

/** It looks the game up first, since an address has few wrong tries, and a whole class may share them. */
async function tryInvitationOrAsk() {
  const id = gameInAddress() ?? "";
  if (!/^\w+$/.test(id)) return askForCode();
  const game = await fetchGame(id);
  if (!isHungUp()) return;
  if (id !== gameInAddress()) return tryInvitationOrAsk();
  // If the look-up failed, only the server can say whether it is an invitation.
  if (game === null || (game && !isInvitation(game))) return askForCode();
  if (game && game.status !== "waiting") {
    return askForCode(game.players.x && game.players.o ? USED_INVITATION : CLOSED_INVITATION);
  }
  if (tabStorage.read(REFUSED_INVITATION_KEY) === id) return askForCode(USED_INVITATION);
  tryCode(id);
}

/**
 * @param {string} code
 * @param {number} leastPauseMs
 */
function tryAgainLater(code, leastPauseMs) {
  // It varies, so that a class doesn't return as one.
  const seconds = Math.ceil((leastPauseMs * (1 + Math.random() / 4)) / 1000);
  retryTimer = window.setTimeout(() => tryCode(code), seconds * 1000);
  return `Trying again in ${counted(seconds, "second")}…`;
}

/**
 * @param {Protocol.ErrorMessage} error the answer to a newcomer's hello
 * @param {string | undefined} sentCode
 */
export function handleCodeRefusal({ code, retry_ms }, sentCode) {
  if (sentCode === undefined) return tryInvitationOrAsk();
  if (retry_ms === undefined && sentCode === gameInAddress()) {
    tabStorage.write(REFUSED_INVITATION_KEY, sentCode);
    return askForCode(USED_INVITATION);
  }
  showForm();
  if (retry_ms === undefined) {
    setProblem(WRONG_CODE);
    byId("join-code", HTMLInputElement).focus();
  } else {
    const cause =
      code === "rate_limited" ? "Too many tries have come from your network." : "The server is busy.";
    setProblem(`${cause} ${tryAgainLater(sentCode, retry_ms)}`);
  }
}
