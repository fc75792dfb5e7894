// What the inbox lists: challenges, rematch offers, games that have begun unseen, and this tab's seek.
import { send } from "../../net/requests.js";
import { games, isMyTurn } from "../../state/games.js";
import { challenges, rematchOffers, seenGames } from "../../state/inbox.js";
import { currentSeek, takeUp, withdrawRequest } from "../../state/lobby.js";
import { haveBothMoved, otherSide } from "../../state/rules.js";
import { gameLink } from "../links.js";
import { describeSeek, describeSettings, dotted } from "../words.js";

/**
 * @typedef {object} Entry
 * @property {string} kind a word or two for the header
 * @property {string} [game]
 * @property {Protocol.Player | null} [player] whose name comes first
 * @property {string} text
 * @property {string} [terms]
 * @property {boolean} [isNews] whether it waits for this player
 * @property {Record<string, () => void>} actions by label
 */

/**
 * @param {Protocol.ChallengedMessage} challenge
 * @returns {Entry}
 */
function challengeToMe(challenge) {
  const { game, player, side, opening_rule, moves } = challenge;
  const swap2Role = side === "x" ? "you lay three" : "you choose";
  const role = opening_rule ? swap2Role : `you are ${side.toUpperCase()}`;
  return {
    kind: "Challenge",
    game,
    player,
    text: "challenges you",
    terms: dotted([describeSettings(challenge), role, moves?.length && "from a set position"]),
    isNews: true,
    actions: {
      Accept: () => takeUp({ type: "join", game }),
      Decline: () => send({ type: "decline", game, what: "challenge" }),
    },
  };
}

/**
 * @param {string} game
 * @param {Protocol.Player | null | undefined} player
 * @returns {Entry}
 */
function rematchToMe(game, player) {
  const actions = {
    Accept: () => takeUp({ type: "offer", game, what: "rematch" }),
    Decline: () => send({ type: "decline", game, what: "rematch" }),
  };
  return {
    kind: "Rematch",
    game,
    player,
    text: "offers a rematch",
    terms: termsOf(game),
    isNews: true,
    actions,
  };
}

/**
 * @param {string} game
 * @param {Protocol.Player | null | undefined} player
 * @param {"challenge" | "rematch"} what
 * @returns {Entry}
 */
function offerByMe(game, player, what) {
  const text = `has your ${what === "rematch" ? "rematch offer" : what}`;
  const actions = { Withdraw: () => send({ type: "withdraw", game, what }) };
  return { kind: "Offer sent", game, player, text, terms: termsOf(game), actions };
}

/** @param {string} id of a game that the page may not know */
function termsOf(id) {
  const game = games.get(id);
  return game && describeSettings(game);
}

/**
 * Whether someone has taken up an invitation, a challenge or a rematch, and this player has yet to move in it.
 * @param {Game} game
 */
function hasJustBegun(game) {
  const wasAskedFor = game.kind === "invited" || (game.kind === "paired" && game.rematch_of);
  const isUntouched = game.ply === (game.opening ?? 0) || (isMyTurn(game) && !haveBothMoved(game));
  return wasAskedFor && game.status === "playing" && isUntouched;
}

/** Those that wait for this player come first. */
export function listEntries() {
  const entries = [...challenges.values()].map(challengeToMe);
  for (const [game, { isMine, player }] of rematchOffers) {
    entries.push(isMine ? offerByMe(game, player, "rematch") : rematchToMe(game, player));
  }
  for (const [id, game] of games) {
    if (!game.you) continue;
    if (game.status === "waiting" && game.invited) entries.push(offerByMe(id, game.invited, "challenge"));
    if (!hasJustBegun(game) || seenGames.has(id)) continue;
    entries.push({
      kind: "Game on",
      game: id,
      player: game.players[otherSide(game.you)],
      text: "joined you for a game",
      terms: describeSettings(game),
      isNews: true,
      actions: { "Go to the game": () => location.assign(gameLink(id)) },
    });
  }
  const seek = currentSeek();
  if (seek) {
    const actions = { "Stop looking": withdrawRequest };
    entries.push({ kind: "Looking", text: "Looking for an opponent", terms: describeSeek(seek), actions });
  }
  return [...entries.filter(({ isNews }) => isNews), ...entries.filter(({ isNews }) => !isNews)];
}
