// The rows of lists of games and of leaders.
import { element } from "../browser/dom.js";
import { isMe } from "../net/identity.js";
import { gameFrom, isMyTurn } from "../state/games.js";
import { otherSide } from "../state/rules.js";
import { describeReason } from "./endings.js";
import { gameLink } from "./links.js";
import { gameThumbnail, playerName } from "./previews.js";
import { describeSettings, describeStatus, dotted, formatRating, formatSigned } from "./words.js";

const THIS_YEAR = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});
const OTHER_YEAR = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/** @param {Date} date */
const formatDate = (date) =>
  (date.getFullYear() === new Date().getFullYear() ? THIS_YEAR : OTHER_YEAR).format(date);

/**
 * @param {Game} game
 * @param {Side} side
 */
function describeOutcome(game, side) {
  const { status, result, you } = game;
  if (status !== "over") return you ? (isMyTurn(game) ? "Your turn" : "Waiting") : "Playing";
  if (you || result === "draw" || result === "aborted") return describeStatus(game);
  return result === side ? "Won" : "Lost";
}

/**
 * @param {Game} game
 * @param {Side} side whose list it is in
 */
export function gameRow(game, side) {
  const { players, invited, ratings, ended_at, result, you } = game;
  const opponent = players[otherSide(side)] ?? invited;
  const date = ended_at !== undefined && formatDate(new Date(ended_at));
  const terms = dotted([describeSettings(game), !you && `as\u00a0${side.toUpperCase()}`]);
  // The picture shows a line.
  const reason = game.reason !== "line" && describeReason(game);
  const title = element(
    "div",
    {},
    opponent ? playerName(opponent) : "Invitation",
    element("p", { class: "note" }, terms),
    element("p", { class: "note" }, dotted([date, reason])),
  );
  const outcome = describeOutcome(game, side);
  const change = ratings && formatSigned(ratings[side].change);
  const link = element(
    "a",
    {
      class: result === side ? "row-link won" : "row-link",
      href: gameLink(game.game),
      "aria-label": dotted([outcome, change, opponent?.name ?? "Invitation", terms, date]),
    },
    element(isMyTurn(game) ? "mark" : "span", {}, outcome),
    change && element("small", {}, change),
  );
  return element("li", { "data-key": game.game }, gameThumbnail(game), title, link);
}

/**
 * @param {Protocol.StateMessage} state fetched over HTTP, where the server does not know who asks
 * @param {string | undefined} player the id of the one whose list it is in
 */
export function fetchedGameRow(state, player) {
  const side = state.players.x?.id === player ? "x" : "o";
  return gameRow(gameFrom({ ...state, you: isMe(state.players[side]) ? side : null }), side);
}

/**
 * A page of leaders, and this player's row if it is on another.
 * @param {Leaderboard} leaderboard
 * @param {(leader: Leader) => Node} [describe] a further column
 */
export function leaderRows({ players, player: me }, describe) {
  const leaders = [...players];
  if (me && !players.some(isMe)) leaders.splice(me.rank < players[0]?.rank ? 0 : leaders.length, 0, me);
  return leaders.map((leader) =>
    element(
      "li",
      { "data-key": leader.id, "data-rank": leader.rank, class: isMe(leader) ? "own" : "" },
      playerName(leader),
      isMe(leader) && element("span", { class: "note" }, "you"),
      describe?.(leader),
      element("b", {}, formatRating(leader)),
    ),
  );
}

/** @param {Leaderboard} leaderboard */
export function explainLeaders({ players, player }) {
  if (players.length === 0) return "Play a rated game to be the first here.";
  if (![...players, player].some((leader) => leader?.provisional)) return "";
  return "“?” is provisional: too few recent games to be sure, so ranked after the rest.";
}
