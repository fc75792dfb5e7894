// The three ways to start a game, and the wait for an opponent.
import { byId, onClick, setText, setVisible } from "../../browser/dom.js";
import { repeatEvery } from "../../browser/events.js";
import {
  currentSeek,
  lobby,
  lobbyChanged,
  requestGame,
  seekAsGuest,
  withdrawRequest,
} from "../../state/lobby.js";
import { readChoices } from "../../ui/settings-form.js";
import { describeSeek, spell } from "../../ui/words.js";

/** After this long with no opponent, the other ways to play are offered. */
const ALONE_AFTER_MS = 4000;
const REDRAW_MS = 500;
const COMPANY = { anyone: "with whoever is here", humans: "with a human", bots: "with a bot" };

/** @param {HTMLFormElement} form */
function drawChoices(form) {
  const { settings, level, against, side } = readChoices(form);
  setText("goal", spell(settings.k));
  // Each says which of the choices it can't honour.
  setText("company", side === "o" ? `${COMPANY[against]}, random sides` : COMPANY[against]);
  setText("strength", settings.rated ? `on ${level}, never rated` : `on ${level}`);
}

function drawSeek() {
  const seek = currentSeek();
  const isAlone = seek && Date.now() - lobby.requestedAt > ALONE_AFTER_MS;
  setVisible({
    settings: !seek,
    quick: !seek,
    start: !seek || isAlone,
    cancel: seek,
    alone: isAlone,
    "other-tab": lobby.otherTabSeeks,
  });
  // It is never hidden, because the status line is in it.
  byId("seeking").classList.toggle("card", seek !== null);
  setText("status", seek ? `Looking for an opponent: ${describeSeek(seek)}` : "");
}

/**
 * @param {HTMLFormElement} form
 * @param {AbortSignal} signal
 */
export function showStartButtons(form, signal) {
  /** @param {import("../../state/lobby.js").GameRequest} request */
  function start(request) {
    if (form.reportValidity()) requestGame(request);
  }

  onClick({
    quick() {
      const { settings, against } = readChoices(form);
      start({ type: "seek", ...settings, against });
      byId("cancel").focus();
    },
    invite() {
      const { settings, side } = readChoices(form);
      start({ type: "create", ...settings, side });
    },
    computer() {
      const { settings, side, level } = readChoices(form);
      start({ type: "create", ...settings, side, opponent: level, rated: false });
    },
    cancel() {
      withdrawRequest();
      byId("quick").focus();
    },
    guest: seekAsGuest,
  });

  drawChoices(form);
  drawSeek();
  form.addEventListener("input", () => drawChoices(form));
  lobbyChanged.listen(drawSeek, signal);
  repeatEvery(REDRAW_MS, drawSeek, signal);
}
