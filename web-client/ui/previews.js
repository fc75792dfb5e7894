// Players and games as they appear in lists.
import { markIcon, thumbnail } from "../board/shapes.js";
import { element } from "../browser/dom.js";
import { marksOf, SIDES } from "../state/rules.js";
import { gameLink, playerLink } from "./links.js";
import { describeSettings } from "./words.js";

/** @param {Protocol.Player} player their name opens their page, if they still have one */
export function linkedName({ id, name, erased }) {
  const text = element("bdi", {}, name);
  return erased ? text : element("a", { href: playerLink(id) }, text);
}

/** @param {Protocol.Player} player */
export function playerName(player) {
  return element("span", { class: "name" }, linkedName(player), player.bot && element("small", {}, "bot"));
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
 * A game's board, which opens the game, and its players.
 * @param {Protocol.StateMessage} game
 */
export function gamePreview(game) {
  const players = SIDES.map((side) => {
    const player = game.players[side];
    return element("div", {}, seatIcon(game, side), player && playerName(player));
  });
  const settings = !game.tournament && element("small", {}, describeSettings(game));
  const label = `Watch ${game.players.x?.name} against ${game.players.o?.name}: ${describeSettings(game)}`;
  const link = element("a", { href: gameLink(game.game), "aria-label": label }, gameThumbnail(game));
  return element("article", { "data-key": game.game }, link, ...players, settings);
}
