// What the standings' numbers rest on, in words.
import { entrantName } from "../../../ui/tournament-words.js";
import { counted, dotted, formatSigned } from "../../../ui/words.js";

/**
 * The results in a row that were not decided on the board.
 * @param {Standing} row
 */
export function describeOffBoard({ forfeit_wins, forfeit_losses, fault_wins, lost_by, byes }) {
  return dotted([
    byes > 0 && counted(byes, "bye"),
    forfeit_wins > 0 && `${forfeit_wins} won by forfeit`,
    fault_wins > 0 && `${fault_wins} won by an opponent’s fault`,
    forfeit_losses > 0 && `${forfeit_losses} lost by forfeit`,
    lost_by.time > 0 && `${lost_by.time} lost on time`,
    lost_by.crash > 0 && `${lost_by.crash} lost by a crash`,
    lost_by.hang > 0 && `${lost_by.hang} lost by a hang`,
    lost_by.illegal_move > 0 && `${lost_by.illegal_move} lost by an illegal move`,
  ]);
}

/**
 * The legend of the standings, for what they hold just now.
 * @param {Tournament} tournament
 */
export function explainTable({ status, standings, format, games_forfeited }) {
  /** @param {(row: Standing) => unknown} condition */
  const isLive = (condition) => status !== "finished" && standings.some(condition);
  const sentences = [
    isLive(({ busy }) => busy) && "Whoever is busy in a timed game elsewhere is passed over until it ends.",
    isLive(({ state, player }) => state === "offline" && player.bot) &&
      "An offline bot carries on when its command is run again in the same folder.",
    isLive(({ state }) => state === "stalled") &&
      "Whoever is stalled abandoned three games running, and is passed over until they connect again.",
    games_forfeited > 0 &&
      "A forfeit is a game not played, or walked away from: it counts in points, but not in Elo.",
    standings.some(({ fault_wins }) => fault_wins > 0) &&
      "A fault is a loss on time, or by a crash, a hang or an illegal move.",
    format === "swiss" &&
      status !== "open" &&
      "Buchholz, the sum of the opponents’ points, breaks ties first.",
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @param {Tournament} tournament */
export function describeRepeats({ repeated_games, distinct_games, standings }) {
  // People who repeat a game have not stopped thinking, and need no advice.
  const advice = standings.some(({ player }) => player.bot)
    ? " Bots that always play alike need openings, or some chance in their moves."
    : "";
  if (repeated_games === 0) return "";
  const repeats = `${counted(repeated_games, "game")} repeated an earlier one move for move`;
  return `${repeats}. Repeats count in points, but Elo rests on ${counted(distinct_games, "distinct game")}.${advice}`;
}

/**
 * How far apart two entrants are, and whether the games show it.
 * @param {Tournament} tournament
 */
export function describeGap(tournament) {
  const { head_to_head: lead, standings } = tournament;
  if (!lead) return "";
  const second = standings.find(({ player }) => player.id !== lead.player)?.player.id;
  const [ahead, behind, gap, low, high] =
    lead.elo >= 0
      ? [lead.player, second, lead.elo, lead.elo_low, lead.elo_high]
      : [second, lead.player, -lead.elo, -lead.elo_high, -lead.elo_low];
  const [leader, other] = [ahead, behind].map((id) => entrantName(tournament, id));
  const interval = `(95%: ${formatSigned(low)} to ${formatSigned(high)})`;
  const size =
    Math.round(gap) === 0
      ? `${leader} and ${other} are level`
      : `${leader} leads ${other} by ${Math.round(gap)} Elo`;
  return `${size} ${interval}. ${low > 0 ? `${leader} is stronger.` : "These games don’t show who is stronger."}`;
}
