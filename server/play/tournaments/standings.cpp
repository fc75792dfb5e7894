#include "server/play/tournaments/standings.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace inarow {
namespace {

message::EloEstimate rounded(const EloInterval& interval) {
  const auto whole = [](double elo) { return static_cast<int>(std::lround(elo)); };
  return {whole(interval.elo), whole(interval.low), whole(interval.high)};
}

// A bot that never moves forfeits, which Elo leaves out, yet it still beats one that crashes first.
bool has_shown_no_play(const Score& score) {
  return score.forfeit_losses > 0 &&
         score.games() == score.forfeit_losses + score.forfeit_wins + score.fault_wins;
}

message::Standing row_of(const TournamentState& tournament, EntrantIndex index,
                         const std::vector<double>& points) {
  const Entrant& entrant = tournament.entrants()[index];
  const Scoreboard& scoreboard = tournament.scoreboard();
  const Score& score = scoreboard.score(index);
  message::Standing row{.points = points[index],
                        .wins = score.wins,
                        .draws = score.draws,
                        .losses = score.losses,
                        .forfeit_wins = score.forfeit_wins,
                        .forfeit_losses = score.forfeit_losses,
                        .fault_wins = score.fault_wins,
                        .lost_by = score.lost_by,
                        .byes = entrant.bye_round ? 1 : 0,
                        .last_fault = score.last_fault,
                        .former_ids = entrant.former_players};
  row.player.id.number = entrant.player;
  for (EntrantIndex opponent = 0; opponent < points.size(); ++opponent) {
    if (scoreboard.games_between(index, opponent) == 0) continue;
    row.buchholz += points[opponent];
    row.sonneborn_berger += scoreboard.half_points_against(index, opponent) / 2.0 * points[opponent];
  }
  if (const auto& rating = scoreboard.ratings()[index]; rating && !has_shown_no_play(score))
    row.elo = rounded(*rating);
  return row;
}

}  // namespace

std::vector<message::Standing> standings_of(const TournamentState& tournament) {
  std::vector<double> points(tournament.entrants().size());
  for (EntrantIndex index = 0; index < points.size(); ++index)
    points[index] = tournament.half_points(index) / 2.0;
  std::vector<message::Standing> rows;
  rows.reserve(points.size());
  for (EntrantIndex index = 0; index < points.size(); ++index)
    rows.push_back(row_of(tournament, index, points));

  // In a round robin all have the same opponents, so Buchholz tells nothing.
  const bool uses_buchholz = tournament.origin().format == Format::swiss;
  const auto ranking_key = [&](const message::Standing& row) {
    return std::tuple(row.points, uses_buchholz ? row.buchholz : 0, row.sonneborn_berger, row.wins);
  };
  std::ranges::stable_sort(rows, std::greater(), ranking_key);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const bool tied = row > 0 && ranking_key(rows[row]) == ranking_key(rows[row - 1]);
    rows[row].rank = tied ? rows[row - 1].rank : static_cast<int>(row) + 1;
  }
  return rows;
}

std::optional<message::HeadToHead> head_to_head_of(const TournamentState& tournament) {
  if (tournament.entrants().size() != 2) return std::nullopt;
  const Tally& tally = tournament.scoreboard().tally(0, 1);
  const auto lead = estimate_lead(tally);
  if (!lead) return std::nullopt;
  return message::HeadToHead{.lead = rounded(*lead),
                             .pairs = {tally.pairs.begin(), tally.pairs.end()},
                             .singles = {tally.singles.begin(), tally.singles.end()}};
}

}  // namespace inarow
