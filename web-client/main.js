// Starts the page, and does what is the same in every view: the title, the inbox, and leading to a game that needs the player.
import { byId, setAttributes, setText, setVisible } from "./browser/dom.js";
import { holdOffTyping } from "./browser/stray-input.js";
import { dismissed } from "./net/identity.js";
import { connect, isOnline, onMessage } from "./net/socket.js";
import { loadStylesheet, loadView, matchAddress, startRouter } from "./router.js";
import { GAME_ROUTE, ROUTES } from "./routes.js";
import { gameChanged, games, isMyTurn } from "./state/games.js";
import { gamesWithNews, seenGames } from "./state/inbox.js";
import { currentSeek, gameArrived } from "./state/lobby.js";
// It must hear of tournaments from the welcome on, whichever view is open.
import "./state/tournaments.js";
import { gameLink } from "./ui/links.js";
import { setTabTitle, startPage, toast } from "./ui/page.js";
import * as loadFailed from "./views/load-failed.js";
import * as notFound from "./views/not-found.js";

/** Leaves a moment to see how the last game of a tournament ended. */
const PAUSE_BETWEEN_GAMES_MS = 1500;
const DUE_CHECK_MS = 500;
const INBOX_CHECK_MS = 250;

const gameIdOnScreen = () => matchAddress(GAME_ROUTE.path)?.id;
const gameOnScreen = () => games.get(gameIdOnScreen() ?? "");

function drawTitle() {
  const shown = gameOnScreen();
  const myTurn = shown ? isMyTurn(shown) : [...games.values()].some(isMyTurn);
  setTabTitle({ isMyTurn: myTurn });
}

/** A countdown shows only in its game, so from anywhere else this points the way. */
function drawDueNotice() {
  const shown = gameOnScreen();
  const due = [...games.values()].find((game) => game !== shown && isMyTurn(game) && game.deadlineAt);
  if (due) setAttributes(byId("due-link"), { href: gameLink(due.game) });
  setVisible({ due });
}

function noteGameSeen() {
  const shown = gameOnScreen();
  if (shown?.status === "playing") seenGames.add(shown.game);
}

/** Most visits never have anything in it. */
async function loadInboxOnceNeeded() {
  const isHome = () => Boolean(matchAddress("/"));
  const isNeeded = gamesWithNews().some((id) => id !== gameIdOnScreen()) || (currentSeek() && !isHome());
  if (!isNeeded || !isOnline()) return;
  clearInterval(inboxCheck);
  try {
    const [inbox] = await Promise.all([import("./ui/inbox/inbox.js"), loadStylesheet("ui/inbox/inbox.css")]);
    const hasBoard = () => Boolean(gameIdOnScreen() ?? matchAddress("/analysis"));
    inbox.startInbox({ gameId: gameIdOnScreen, isHome, hasBoard });
  } catch (error) {
    console.warn(error);
    toast("Your challenges and offers could not be loaded. Reload the page to see them.");
  }
}

/** @param {import("./net/identity.js").Dismissal} message */
async function loadAdmission(message) {
  try {
    const [admission] = await Promise.all([
      import("./ui/admission/admission.js"),
      loadStylesheet("ui/admission/admission.css"),
    ]);
    admission.handleDismissal(message);
  } catch (error) {
    console.warn(error);
    setText("trouble", "This could not be loaded. Reload the page.");
  }
}

/** @param {{state: Protocol.StateMessage, requested: boolean}} arrival */
function goToNewGame({ state, requested }) {
  function go() {
    holdOffTyping();
    location.assign(gameLink(state.game));
  }
  const shown = gameOnScreen();
  // By the address, since a reconnection forgets finished games.
  const isRematch = state.rematch_of !== undefined && state.rematch_of === gameIdOnScreen();
  const isBusyPlaying = shown?.you && shown.turn;
  if (requested || isRematch) go();
  else if (state.tournament && !isBusyPlaying) setTimeout(go, shown ? PAUSE_BETWEEN_GAMES_MS : 0);
}

startPage();
connect();
startRouter({ routes: ROUTES, notFound, loadFailed });
dismissed.listen(loadAdmission);
gameArrived.listen(goToNewGame);
// Most visits meet no tournament, and need not load this.
onMessage("tournament", () => import("./ui/tournament-notices.js").catch(console.warn));
gameChanged.listen(drawTitle);
addEventListener("hashchange", drawTitle);
// Not at each change, or it would flash up on the way to a new game.
setInterval(drawDueNotice, DUE_CHECK_MS);
addEventListener("hashchange", drawDueNotice);
gameChanged.listen(noteGameSeen);
addEventListener("hashchange", noteGameSeen);
const inboxCheck = setInterval(loadInboxOnceNeeded, INBOX_CHECK_MS);
// A game can begin from any view, and its clock does not wait for downloads.
addEventListener("load", () => loadView(GAME_ROUTE));
