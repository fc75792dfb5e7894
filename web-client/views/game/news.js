// What is spoken and sounded. It comes from how the game differs from when it was last seen, so that nothing
// is missed that happened before the view opened, or during a disconnection.
import { describeCell } from "../../board/notation.js";
import { isSameCell } from "../../board/state.js";
import { SIDES, sideOfPly } from "../../state/rules.js";
import { announce } from "../../ui/page.js";
import { playSound } from "../../ui/sound.js";
import { nameSeat } from "../../ui/words.js";
import { describeOffer, OFFER_NAMES, openOffers } from "./offers.js";

/** Of more moves than this at once, only the last are read out. */
const MOST_SPOKEN_MOVES = 6;

/** @typedef {ReturnType<typeof snapshot>} Snapshot */

/** @param {Game} game which later messages change in place */
function snapshot(game) {
  const { status, phase, takebacks } = game;
  const players = structuredClone(game.players);
  return { status, phase, takebacks, players, moves: [...game.moves], offers: [...openOffers(game)] };
}

/**
 * Whoever opens a game that is being played has not heard of its last move, nor of any offer.
 * @param {Game} game
 * @returns {Snapshot}
 */
function firstSnapshot(game) {
  const hasLastMove = game.status === "playing" && game.ply > (game.opening ?? 0);
  return { ...snapshot(game), moves: game.moves.slice(0, hasLastMove ? -1 : undefined), offers: [] };
}

/**
 * @param {Snapshot} before
 * @param {Game} game
 */
function describeMoves(before, game) {
  const firstChange = before.moves.findIndex((cell, index) => !isSameCell(cell, game.moves[index]));
  const kept = firstChange === -1 ? before.moves.length : firstChange;
  const gone = before.moves.slice(kept).map(describeCell);
  const firstSpoken = Math.max(kept, game.moves.length - MOST_SPOKEN_MOVES);
  const played = game.moves.slice(firstSpoken).map((cell, index) => {
    return `${sideOfPly(firstSpoken + index + 1).toUpperCase()} played ${describeCell(cell)}.`;
  });
  return [
    gone.length > 0 && `Taken back: ${gone.join(" and ")}.`,
    firstSpoken > kept && `${game.moves.length - kept} moves were played. These are the last.`,
    ...played,
  ];
}

/**
 * @param {Snapshot} before
 * @param {Game} game
 */
function describeOffers(before, game) {
  const now = openOffers(game);
  /** @type {(offers: typeof now, others: typeof now) => typeof now} */
  const without = (offers, others) =>
    offers.filter(
      ({ what, isMine }) => !others.some((other) => other.what === what && other.isMine === isMine),
    );
  const wasAccepted = game.status !== before.status || game.takebacks !== before.takebacks || game.rematch;
  const closed = wasAccepted ? [] : without(before.offers, now);
  return [
    ...closed.map(({ what }) => `The ${OFFER_NAMES[what]} is no longer on offer.`),
    ...without(now, before.offers).map(describeOffer),
  ];
}

/**
 * @param {Snapshot} before
 * @param {Game} game
 */
function describePlayers(before, game) {
  return SIDES.flatMap((side) => {
    const player = game.players[side];
    if (!player || side === game.you) return [];
    // Under swap2 they may have changed seats.
    const earlier = Object.values(before.players).find((other) => other?.id === player.id);
    if (!earlier) return `${player.name} joined.`;
    return [
      earlier.name !== player.name && `${earlier.name} is now called ${player.name}.`,
      earlier.online !== player.online && `${nameSeat(game, side)} is ${player.online ? "back" : "offline"}.`,
    ];
  });
}

/**
 * @param {Snapshot} before
 * @param {Game} game
 */
function sound(before, game) {
  if (game.ply > before.moves.length) playSound(sideOfPly(game.ply));
  else if (game.turn && before.phase === "choose" && game.phase !== "choose") playSound(game.turn);
  if (game.status === "over" && before.status !== "over") playSound("over");
}

/**
 * @param {Game} firstState
 * @returns {(game: Game) => void} tells what is new since the last call
 */
export function createNews(firstState) {
  /** @type {Snapshot | undefined} */
  let seen;
  return (game) => {
    if (seen) sound(seen, game);
    const before = seen ?? firstSnapshot(firstState);
    for (const describe of [describePlayers, describeMoves, describeOffers]) {
      for (const sentence of describe(before, game)) if (sentence) announce(sentence);
    }
    seen = snapshot(game);
  };
}
