// The challenges to this player, and the rematch offers by them or to them, that are open.
import { createEvent } from "../browser/events.js";
import { isMe } from "../net/identity.js";
import { onMessage } from "../net/socket.js";
import { games } from "./games.js";
import { otherSide } from "./rules.js";

/** @type {Map<string, Protocol.ChallengedMessage>} by game. This player's own are waiting games, in `games` */
export const challenges = new Map();
/** @type {Map<string, {isMine: boolean, player?: Protocol.Player | null}>} by game, with the other player */
export const rematchOffers = new Map();
/** @type {Set<string>} the ids of the games that have been on the screen since they began */
export const seenGames = new Set();
export const inboxChanged = createEvent();
export const preferences = { challenges: true };

/** The ids of the games that the inbox may have something to say of. */
export function gamesWithNews() {
  const unseen = [...games.values()].filter(
    ({ game, you, status, tournament }) => you && status !== "over" && !tournament && !seenGames.has(game),
  );
  return [...challenges.keys(), ...rematchOffers.keys(), ...unseen.map(({ game }) => game)];
}

/** @param {{game: string, what: Protocol.What}} message */
function close({ game, what }) {
  if (what === "challenge") challenges.delete(game);
  if (what === "rematch") rematchOffers.delete(game);
  inboxChanged.emit();
}

onMessage("preferences", (message) => {
  preferences.challenges = message.challenges;
});

onMessage("welcome", (welcome) => {
  preferences.challenges = welcome.challenges;
  // Those that are still open follow.
  challenges.clear();
  rematchOffers.clear();
  for (const { game, by, to } of welcome.rematch_offers ?? []) {
    rematchOffers.set(game, { isMine: isMe(by), player: isMe(by) ? to : by });
  }
  inboxChanged.emit();
});

onMessage("challenged", (challenge) => {
  challenges.set(challenge.game, challenge);
  inboxChanged.emit();
});

onMessage("offered", ({ game: id, what, side, player }) => {
  const game = games.get(id);
  const isOnlyWatched = game && !game.you;
  if (what !== "rematch" || isOnlyWatched) return;
  const isMine = isMe(player);
  rematchOffers.set(id, { isMine, player: isMine ? game?.players[otherSide(side)] : player });
  inboxChanged.emit();
});

onMessage("declined", close);
onMessage("withdrawn", close);

onMessage("state", ({ game, status, rematch_of }) => {
  if (status !== "waiting") close({ game, what: "challenge" });
  if (rematch_of) close({ game: rematch_of, what: "rematch" });
});

onMessage("player_renamed", ({ player }) => {
  for (const open of [...challenges.values(), ...rematchOffers.values()]) {
    if (open.player?.id === player.id) open.player = player;
  }
  inboxChanged.emit();
});
