// Players and games as they appear in lists.
import { markIcon, thumbnail } from "../board/shapes.js";
import { element } from "../browser/dom.js";
import { marksOf, SIDES } from "../state/rules.js";
import { gameLink } from "./links.js";
import { describeSettings } from "./words.js";

/** @param {Protocol.Player} player */
export function playerName({ name, bot }) {
  return element("span", { class: "name" }, element("bdi", {}, name), bot && element("small", {}, "bot"));
}

/** @param {Protocol.StateMessage} game */
export function gameThumbnail(game) {
  return thumbnail({ ...game, marks: marksOf(game.moves), winningLine: game.line });
}

/** @type {(game: Protocol.StateMessage) => boolean} */
export const areSidesOpen = ({ opening_rule, phase, status }) =>
  opening_rule !== null && (phase !== undefined || status === "waiting");

/** @type {(game: Protocol.StateMessage, side: Side) => Element} */
export const seatIcon = (game, side) => markIcon(areSidesOpen(game) ? "unknown" : side, game.gravity);

/**
 * A link to a game, with its board and its players.
 * @param {Protocol.StateMessage} game
 */
export function gamePreview(game) {
  const players = SIDES.map((side) => {
    const player = game.players[side];
    return element("div", {}, seatIcon(game, side), player && playerName(player));
  });
  const settings = !game.tournament && element("small", {}, describeSettings(game));
  return element("a", { href: gameLink(game.game) }, gameThumbnail(game), ...players, settings);
}
