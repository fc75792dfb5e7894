// Draws, take-backs and rematches: the buttons that offer them, and the bar that shows an open one.
// The bar has a place of its own, so that an offer never takes the place of a button or moves the board.
import { byId, onClick, setText, setVisible } from "../../browser/dom.js";
import { holdOffFingers } from "../../browser/stray-input.js";
import { send } from "../../net/requests.js";
import { isOnline, onMessage } from "../../net/socket.js";
import { hasOfferLeft, MOST_TAKEBACKS, makeOffer } from "../../state/offers.js";
import { hasMoveToTakeBack } from "../../state/rules.js";
import { toast } from "../../ui/page.js";

/** @import { OfferKind } from "../../state/offers.js" */
/** @typedef {{what: OfferKind, isMine: boolean}} OpenOffer */

/** @type {Record<OfferKind, string>} each kind is also the id of its button */
export const OFFER_NAMES = { draw: "draw", takeback: "take-back", rematch: "rematch" };
const KINDS = /** @type {OfferKind[]} */ (Object.keys(OFFER_NAMES));
const SPENT = {
  draw: "You can offer a draw again after your next move.",
  takeback: "You can ask for a take-back again after your next move.",
  rematch: "You can’t offer again, but your opponent can.",
};

/**
 * Those that this player can answer or withdraw.
 * @param {Game} game
 * @returns {OpenOffer[]}
 */
export function openOffers({ offers, you, rematch }) {
  if (!you || rematch) return [];
  return offers.flatMap(({ what, side }) => (what === "challenge" ? [] : { what, isMine: side === you }));
}

/** @param {OpenOffer} offer */
export function describeOffer({ what, isMine }) {
  if (what === "takeback") return `${isMine ? "You asked" : "Your opponent asks"} for a take-back.`;
  return `${isMine ? "You offered" : "Your opponent offers"} a ${what}.`;
}

/**
 * The bar has room for one, and the opponent's come first.
 * @param {Game} game
 * @returns {OpenOffer | undefined}
 */
function shownOffer(game) {
  const offers = openOffers(game);
  return offers.find(({ isMine }) => !isMine) ?? offers[0];
}

/**
 * Which kinds have a button at this stage of the game.
 * @param {Game} game
 */
function kindsOnOffer({ you, status, phase, rated, tournament, players, rematch }) {
  const isPlaying = you && status === "playing" && !phase;
  const hasBothPlayers = [players.x, players.o].every((player) => player && !player.erased);
  return {
    draw: isPlaying,
    takeback: isPlaying && !rated && !tournament,
    rematch: you && status === "over" && hasBothPlayers && !tournament && !rematch,
  };
}

/** @param {Game} game */
function explainLimits(game) {
  const { takebacks = 0 } = game;
  const onOffer = kindsOnOffer(game);
  const isOpen = (/** @type {OfferKind} */ kind) => openOffers(game).some(({ what }) => what === kind);
  const spent = KINDS.filter((what) => onOffer[what] && !isOpen(what) && !hasOfferLeft(game, what));
  const sentences = spent.map((what) =>
    what === "takeback" && takebacks === MOST_TAKEBACKS ? "No more moves can be taken back." : SPENT[what],
  );
  if (onOffer.takeback && takebacks > 0) {
    sentences.unshift(`${takebacks} of this game’s ${MOST_TAKEBACKS} take-backs used.`);
  }
  return sentences.join(" ");
}

/** @param {Game} game */
function drawButtons(game) {
  setVisible(kindsOnOffer(game));
  for (const what of KINDS) {
    const open = openOffers(game).find((offer) => offer.what === what);
    // When both press "Rematch", the later press accepts.
    const accepts = what === "rematch" && open && !open.isMine;
    const canOffer = !open && hasOfferLeft(game, what) && (what !== "takeback" || hasMoveToTakeBack(game));
    byId(what, HTMLButtonElement).disabled = !accepts && !canOffer;
  }
  // The computer agrees at once, and a double click must not take back a second move.
  byId("takeback").dataset.subject = `${game.takebacks}`;
  setText("offers-spent", explainLimits(game));
}

/** @param {Game} game */
function drawBar(game) {
  const bar = byId("offers", HTMLFieldSetElement);
  const offer = shownOffer(game);
  const text = offer ? describeOffer(offer) : "";
  if (offer && bar.dataset.subject !== text) holdOffFingers(bar);
  bar.dataset.subject = text;
  bar.disabled = !isOnline();
  setText("offer", text);
  const isTheirs = offer && !offer.isMine;
  setVisible({ offers: offer, accept: isTheirs, decline: isTheirs, withdraw: offer?.isMine });
}

/**
 * @param {() => Game} currentGame
 * @param {AbortSignal} signal
 */
export function createOffers(currentGame, signal) {
  /** A second click before the answer would be a new offer, where the first was an acceptance. */
  let isAwaitingAnswer = false;

  /**
   * @param {"offer" | "decline" | "withdraw"} type
   * @param {OfferKind} [what] that of the offer in the bar, unless given
   */
  function ask(type, what = shownOffer(currentGame())?.what) {
    if (isAwaitingAnswer || !what) return;
    isAwaitingAnswer = true;
    if (type === "offer") makeOffer(currentGame(), what);
    else send({ type, game: currentGame().game, what });
  }

  /** @param {MessageOf<"declined" | "withdrawn">} message */
  function tellOfRefusal({ type, game: id, what, side }) {
    const { game, you } = currentGame();
    if (id !== game || !you || side === you || what === "challenge") return;
    toast(`Your opponent ${type === "declined" ? "declined" : "withdrew"} the ${OFFER_NAMES[what]}.`);
  }

  function stopAwaiting() {
    isAwaitingAnswer = false;
  }

  for (const what of KINDS) onClick({ [what]: () => ask("offer", what) });
  onClick({ accept: () => ask("offer"), decline: () => ask("decline"), withdraw: () => ask("withdraw") });
  onMessage("declined", tellOfRefusal, signal);
  onMessage("withdrawn", tellOfRefusal, signal);
  onMessage("error", stopAwaiting, signal);

  return {
    draw() {
      stopAwaiting();
      drawButtons(currentGame());
      drawBar(currentGame());
    },
  };
}
