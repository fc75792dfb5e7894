// What a tournament means for this player: their pairing, their rank, or that they are out.
import { browserStorage } from "../browser/storage.js";
import { identity, isMe } from "../net/identity.js";
import { onMessage } from "../net/socket.js";
import { myRow, rowOf, takesEntries } from "../state/entrants.js";
import { tournaments } from "../state/tournaments.js";
import { entrantName } from "./tournament-words.js";
import { counted, formatPoints } from "./words.js";

const REMOVED = "The host removed you from this tournament.";
const DISPLACED =
  "Your code was used somewhere else, so your place went there. Enter it again to take it back.";
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string | undefined>} */
const ORDINAL_ENDINGS = { one: "st", two: "nd", few: "rd" };

/** @type {Map<string, string>} by tournament and player: the name of their entry when it was last seen */
const entryNames = new Map();

/** @param {string} id a tournament's */
const entryKey = (id) => `${id} ${identity.player?.id}`;

/** @param {Tournament} tournament */
function rememberEntry(tournament) {
  const row = myRow(tournament);
  if (row) entryNames.set(entryKey(tournament.tournament), row.player.name);
}

/**
 * Before the start, leaving and being removed both just drop the row. All tabs must know which it was.
 * @param {string} id the tournament that this player is leaving, or "" as they enter one
 */
export const noteLeaving = (id) => browserStorage.write("leaving", id);

/** @param {Tournament} tournament one with no row for this player */
function describeLostEntry(tournament) {
  const { tournament: id, roster, standings, status } = tournament;
  const name = entryNames.get(entryKey(id));
  const isHeldByAnother = roster && standings.some(({ player }) => player.name === name);
  if (isHeldByAnother || rowOf(tournament, identity.player?.id))
    return status === "finished" ? "" : DISPLACED;
  return name === undefined || browserStorage.read("leaving") === id ? "" : REMOVED;
}

/**
 * @param {Tournament} tournament
 * @param {Standing} row
 */
function describeRank({ standings }, { rank, points }) {
  const isShared = standings.filter((other) => other.rank === rank).length > 1;
  const place = `${isShared ? "joint " : ""}${rank}${ORDINAL_ENDINGS[ORDINALS.select(rank)] ?? "th"}`;
  return `${place} of ${standings.length}, with ${formatPoints(points)} ${points > 0 && points <= 1 ? "point" : "points"}`;
}

/** @param {Tournament} tournament a Swiss under way */
function describePairing(tournament) {
  const { round, pairings = [], bye, awaits_next_round, games_per_pair } = tournament;
  if (awaits_next_round) return `Round ${round} is over, and the host starts the next.`;
  if (isMe({ id: bye ?? "" }))
    return `Round ${round}: you have a bye, worth ${counted(games_per_pair, "point")}.`;
  const pairing = pairings.find(({ x, o }) => isMe({ id: x }) || isMe({ id: o }));
  if (!pairing)
    return `You are not paired in round ${round}.${takesEntries(tournament) ? " You play in the next." : ""}`;
  const opponent = isMe({ id: pairing.x }) ? pairing.o : pairing.x;
  const absence = rowOf(tournament, opponent)?.state === "offline" ? ", who is offline" : "";
  return `Round ${round}: you are paired with ${entrantName(tournament, opponent)}${absence}.`;
}

/**
 * A sentence or two, or "" for someone who only watches.
 * @param {Tournament} tournament
 */
export function describeMyPlace(tournament) {
  const { status, format, games_played } = tournament;
  const row = myRow(tournament);
  if (!row) return describeLostEntry(tournament);
  if (row.state === "removed") return REMOVED;
  if (status === "finished") {
    return `The tournament is over.${games_played > 0 ? ` You came ${describeRank(tournament, row)}.` : ""}`;
  }
  if (row.state === "left") return "You left this tournament.";
  if (status === "open") {
    return `You are in, as ${entrantName(tournament, row.player.id)}. Keep this page open: your games open by themselves.`;
  }
  const sentences = [
    status === "paused" && "The tournament is paused.",
    row.state === "stalled" &&
      "You missed several games, so you are passed over. Reload the page to play on.",
    format === "swiss" && describePairing(tournament),
    // The rank changes with every other game, which a screen reader would read out over this one.
    row.state !== "playing" &&
      (games_played > 0 ? `You are ${describeRank(tournament, row)}.` : "Your games open by themselves."),
  ];
  return sentences.filter(Boolean).join(" ");
}

tournaments.forEach(rememberEntry);
onMessage("tournament", rememberEntry);
