#include "server/play/tournaments/standings.hpp"

#include <algorithm>
#include <tuple>

#include "server/play/tournaments/elo.hpp"

namespace inarow {
namespace {

double points_of(const Entrant& entrant) { return entrant.wins + entrant.draws / 2.0; }

auto ranking_key(const message::Standing& row) {
  return std::tuple(row.points, row.sonneborn_berger, row.wins);
}

message::Standing row_of(const TournamentState& tournament, EntrantIndex index) {
  const std::vector<Entrant>& entrants = tournament.entrants();
  const Entrant& entrant = entrants[index];
  message::Standing row{
      .points = points_of(entrant), .wins = entrant.wins, .draws = entrant.draws, .losses = entrant.losses};
  row.player.id.number = entrant.player;
  for (EntrantIndex opponent = 0; opponent < entrants.size(); ++opponent) {
    const double points_won = tournament.meetings(index, opponent).half_points / 2.0;
    row.sonneborn_berger += points_won * points_of(entrants[opponent]);
  }
  if (entrant.games() > 0) row.elo = estimate_elo(entrant.wins, entrant.draws, entrant.losses);
  return row;
}

}  // namespace

std::vector<message::Standing> standings_of(const TournamentState& tournament) {
  std::vector<message::Standing> rows;
  for (EntrantIndex index = 0; index < tournament.entrants().size(); ++index) {
    rows.push_back(row_of(tournament, index));
  }
  std::ranges::stable_sort(rows, std::greater(), ranking_key);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const bool tied = row > 0 && ranking_key(rows[row]) == ranking_key(rows[row - 1]);
    rows[row].rank = tied ? rows[row - 1].rank : static_cast<int>(row) + 1;
  }
  return rows;
}

}  // namespace inarow
