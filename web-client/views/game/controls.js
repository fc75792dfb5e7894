// The buttons and links beside the board: offers, resigning, and where to go next.
import { byId, onClick, setAttributes, setText, setVisible } from "../../browser/dom.js";
import { sendWhenOnline } from "../../net/requests.js";
import { isOnline } from "../../net/socket.js";
import { requestGame } from "../../state/lobby.js";
import { hasOfferLeft } from "../../state/offers.js";
import { rulesOf } from "../../state/presets.js";
import { analysisLink, gameLink, HOME_LINK, tournamentLink } from "../../ui/links.js";

/** Piskvork's format knows only five in a row. */
const PSQ_K = 5;
/** SGF has a letter for this many rows and columns. */
const LARGEST_SGF_SIZE = 52;
const OFFERS_SPENT = {
  draw: "You can offer a draw again after your next move.",
  rematch: "You can’t offer again, but your opponent can.",
};

/** @param {() => Game} currentGame */
export function createControls(currentGame) {
  const id = currentGame().game;
  let isConfirmingResignation = false;

  /** @param {Protocol.What} what offering what the opponent has offered accepts it */
  const offer = (what) => sendWhenOnline({ type: "offer", game: id, what });

  function decline() {
    sendWhenOnline({ type: "decline", game: id, what: currentGame().status === "over" ? "rematch" : "draw" });
  }

  /** @param {boolean} confirming */
  function setConfirming(confirming) {
    isConfirmingResignation = confirming;
    draw();
    byId(confirming ? "keep" : "resign").focus();
  }

  function draw() {
    const game = currentGame();
    byId("actions", HTMLFieldSetElement).disabled = !isOnline();
    drawButtons(game, isConfirmingResignation);
    drawLinks(game);
  }

  onClick({
    draw: () => offer("draw"),
    accept: () => offer("draw"),
    rematch: () => offer("rematch"),
    decline,
    resign: () => setConfirming(true),
    keep: () => setConfirming(false),
    confirm: () => sendWhenOnline({ type: "resign", game: id }),
    again: () => seekAnotherOpponent(currentGame()),
  });
  return { draw };
}

/** @param {Settings} settings */
function seekAnotherOpponent(settings) {
  requestGame({ type: "seek", ...rulesOf(settings), time: settings.time, rated: settings.rated });
  location.assign(HOME_LINK);
}

/**
 * @param {Game} game
 * @param {boolean} isConfirmingResignation
 */
function drawButtons(game, isConfirmingResignation) {
  const { you, status, players } = game;
  const isPlaying = you && status === "playing";
  const hasPlayed = you && status === "over";
  const openOffers = you && !game.rematch ? game.offers : [];
  const theirOffer = openOffers.find(({ side }) => side !== you);
  const myOffer = openOffers.find(({ side }) => side === you);

  if (theirOffer) setText("offer", `Your opponent offers a ${theirOffer.what}.`);
  else setText("offer", myOffer ? `You offered a ${myOffer.what}.` : "");
  setVisible({
    accept: isPlaying && theirOffer,
    decline: theirOffer,
    draw: isPlaying && !game.phase && !isConfirmingResignation,
    resign: isPlaying && !isConfirmingResignation,
    confirm: isPlaying && isConfirmingResignation,
    keep: isPlaying && isConfirmingResignation,
    rematch: hasPlayed && players.x && players.o && !game.tournament && !game.rematch,
    again: hasPlayed && game.kind === "paired",
  });
  const what = status === "over" ? "rematch" : "draw";
  const isSpent = (isPlaying || hasPlayed) && !game.rematch && !hasOfferLeft(game, what);
  setText("offers-spent", isSpent && !theirOffer && !myOffer ? OFFERS_SPENT[what] : "");
  // A draw has its own button to accept it. A rematch is accepted by offering one, which is always allowed.
  byId("draw", HTMLButtonElement).disabled = Boolean(isSpent || myOffer || theirOffer);
  byId("rematch", HTMLButtonElement).disabled = Boolean((isSpent || myOffer) && !theirOffer);
  byId("again").classList.toggle("primary", game.result === "aborted");
}

/** @param {Game} game */
function drawLinks({ game: id, you, kind, status, moves, size, k, gravity, rematch, tournament }) {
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
    sgf: hasRecord && size <= LARGEST_SGF_SIZE,
    psq: hasRecord && k === PSQ_K && !gravity,
  });
}
