// The buttons and links beside the board: resigning, and where to go next.

import { byId, onClick, setAttributes, setVisible } from "../../browser/dom.js";
import { holdOffFingers } from "../../browser/stray-input.js";
import { sendWhenOnline } from "../../net/requests.js";
import { isOnline } from "../../net/socket.js";
import { seekAgain } from "../../state/lobby.js";
import { fitsPsq, fitsSgf } from "../../state/rules.js";
import { analysisLink, gameLink, HOME_LINK, tournamentLink } from "../../ui/links.js";

/** @param {() => Game} currentGame */
export function createControls(currentGame) {
  const id = currentGame().game;
  let isConfirmingResignation = false;

  /** @param {boolean} confirming */
  function setConfirming(confirming) {
    isConfirmingResignation = confirming;
    draw();
    byId(confirming ? "keep" : "resign").focus();
  }

  function draw() {
    const game = currentGame();
    for (const row of ["actions", "confirming"]) byId(row, HTMLFieldSetElement).disabled = !isOnline();
    // The end of a game puts other buttons in the same place.
    if (game.status === "over" && !byId("resign").hidden) holdOffFingers(byId("actions"));
    drawButtons(game, isConfirmingResignation);
    drawLinks(game);
  }

  onClick({
    resign: () => setConfirming(true),
    keep: () => setConfirming(false),
    confirm: () => sendWhenOnline({ type: "resign", game: id }),
    again: () => seekAnotherOpponent(currentGame()),
  });
  return { draw };
}

/** @param {Settings} settings */
function seekAnotherOpponent(settings) {
  seekAgain(settings);
  location.assign(HOME_LINK);
}

/**
 * @param {Game} game
 * @param {boolean} isConfirmingResignation
 */
function drawButtons(game, isConfirmingResignation) {
  const isPlaying = game.you && game.status === "playing";
  const isConfirming = isPlaying && isConfirmingResignation;
  setVisible({
    actions: game.you && game.status !== "waiting" && !isConfirming,
    confirming: isConfirming,
    resign: isPlaying,
    again: game.status === "over" && game.kind === "paired",
  });
  byId("again").classList.toggle("primary", game.result === "aborted");
}

/** @param {Game} game */
function drawLinks(game) {
  const { game: id, you, kind, status, moves, rematch, tournament } = game;
  const hasRecord = status === "over" && moves.length > 0;
  if (rematch) setAttributes(byId("next"), { href: gameLink(rematch) });
  if (tournament) setAttributes(byId("standings-link"), { href: tournamentLink(tournament) });
  setAttributes(byId("analyse-live"), { href: analysisLink(id) });
  setAttributes(byId("json"), { href: `api/games/${id}`, download: `${id}.json` });
  for (const format of ["sgf", "psq"]) {
    setAttributes(byId(format), { href: `api/games/${id}.${format}`, download: `${id}.${format}` });
  }
  setVisible({
    next: rematch,
    "standings-link": tournament,
    "analyse-live": status === "playing" && (!you || kind === "computer"),
    json: hasRecord,
    sgf: hasRecord && fitsSgf(game),
    psq: hasRecord && fitsPsq(game),
  });
}
