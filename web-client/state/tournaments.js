// The tournaments that this player hosts, has entered or is looking at.
import { isMe } from "../net/identity.js";
import { send } from "../net/requests.js";
import { onMessage } from "../net/socket.js";

/** @type {Map<string, Tournament>} by id */
export const tournaments = new Map();

/**
 * A player's own tournaments are followed regardless.
 * @param {string} id
 */
export function unwatchTournament(id) {
  const tournament = tournaments.get(id);
  const isMine = isMe(tournament?.host) || tournament?.standings.some(({ player }) => isMe(player));
  if (!isMine) tournaments.delete(id);
  send({ type: "tournament_unwatch", tournament: id });
}

onMessage("welcome", () => tournaments.clear());
onMessage("tournament", (tournament) => tournaments.set(tournament.tournament, tournament));
