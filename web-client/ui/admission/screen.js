// A screen that stands in for the view until the server welcomes this tab. The view waits, hidden, and then goes on.
import { byId, element } from "../../browser/dom.js";
import { guestToken, identity, ownToken, playAsMyself } from "../../net/identity.js";
import { connect, onMessage } from "../../net/socket.js";
import { matchAddress } from "../../router.js";
import { games } from "../../state/games.js";
import { setTabTitle, toast } from "../page.js";

const screen = element("main", { id: "admission", class: "narrow", tabindex: -1 });
let showing = new AbortController();

function drawVisibility() {
  // A private link is a way in by itself.
  screen.hidden = !screen.isConnected || Boolean(matchAddress("/key"));
  byId("view").hidden = !screen.hidden;
}

function focusScreen() {
  (screen.querySelector("input") ?? screen).focus();
}

/** Leaves the guest that never came to be, for whoever this tab was before. */
function returnToEarlierPlayer() {
  const earlierGuest = guestToken();
  if ([identity.token, identity.unknownToken, ""].includes(earlierGuest)) return playAsMyself();
  identity.token = earlierGuest;
  connect();
}

function returnButton() {
  const button = element("button", {}, "Be myself again");
  button.addEventListener("click", returnToEarlierPlayer);
  return button;
}

/**
 * @param {Node} content with an `.actions`, where a guest also gets a way back
 * @returns {AbortSignal} aborted when the screen goes
 */
export function showScreen(content) {
  showing.abort();
  showing = new AbortController();
  screen.replaceChildren(content);
  if (identity.isGuest && ownToken()) screen.querySelector(".actions")?.append(returnButton());
  byId("view").after(screen);
  // No game is this tab's to move in any more.
  games.clear();
  setTabTitle({ isMyTurn: false });
  drawVisibility();
  if (!screen.hidden) toast("");
  scrollTo(0, 0);
  focusScreen();
  return showing.signal;
}

addEventListener("hashchange", () => {
  drawVisibility();
  if (!screen.hidden) focusScreen();
});

onMessage("welcome", () => {
  identity.joinCode = undefined;
  if (!screen.isConnected) return;
  showing.abort();
  screen.remove();
  drawVisibility();
  byId("view").focus({ preventScroll: true });
});
