// The two players, with presence, score, rating and clock.
import { byId, element, updateChildren } from "../../browser/dom.js";
import { SIDES } from "../../state/rules.js";
import { graceLeftMs, timeLeftMs } from "../../state/times.js";
import { areSidesOpen, playerName, seatIcon } from "../../ui/previews.js";
import {
  dotted,
  formatMinutes,
  formatPoints,
  formatRating,
  formatSigned,
  NO_BREAK_SPACE,
} from "../../ui/words.js";

/** Below this a clock shows tenths, and turns red. */
const LOW_TIME_MS = 10_000;
/** A longer name is set smaller, so that two lines of it fit. */
const SHORT_NAME_LENGTH = 13;

/** @param {number} ms */
function clockFace(ms) {
  if (ms < LOW_TIME_MS) {
    const tenths = Math.floor(ms / 100);
    return element("b", { class: "low", role: "timer" }, (tenths / 10).toFixed(1));
  }
  return element("b", { role: "timer" }, formatMinutes(Math.floor(ms / 1000)));
}

/** @param {number} [leftMs] */
function describeAbsence(leftMs = 0) {
  const seconds = Math.ceil(leftMs / 1000);
  return seconds > 0 ? `offline, ${seconds} s to return` : "offline";
}

/**
 * @param {Game} game
 * @param {Side} side
 */
function pointsWon({ result }, side) {
  if (result === "draw") return 0.5;
  return result === side ? 1 : 0;
}

/**
 * @param {Game} game
 * @param {Side} side
 */
function notesOn(game, side) {
  const isAway = game.status === "playing" && !game.players[side]?.online;
  if (isAway) return element("p", { class: "note warning" }, describeAbsence(graceLeftMs(game, side)));
  const rating = game.ratings?.[side];
  const notes = dotted([
    game.you === side && "you",
    !game.players[side] && game.invited && game.status === "waiting" && "challenged",
    game.score && `score${NO_BREAK_SPACE}${formatPoints(game.score[side] + pointsWon(game, side))}`,
    rating && `${formatRating(rating)} ${formatSigned(rating.change)}`,
  ]);
  return element("p", { class: "note" }, notes);
}

/** @param {Game} game */
export function drawSeats(game) {
  for (const side of SIDES) {
    const player = game.players[side] ?? (game.status === "waiting" ? game.invited : undefined);
    // The computer's name says what it is, and needs the room for its level.
    const name = player && playerName({ ...player, bot: player.bot && !("level" in player) });
    const details = element(
      "div",
      {},
      element("span", { class: "unseen" }, !areSidesOpen(game) && `${side.toUpperCase()}: `),
      name ?? element("span", { class: "name note" }, "Empty seat"),
      game.clock && clockFace(timeLeftMs(game, side)),
      notesOn(game, side),
    );
    const seat = byId(`seat-${side}`);
    seat.classList.toggle("active", game.turn === side);
    seat.classList.toggle("long", (name?.textContent?.length ?? 0) > SHORT_NAME_LENGTH);
    seat.classList.toggle("rated", Boolean(game.ratings));
    updateChildren(seat, [seatIcon(game, side), details]);
  }
}
