#include "server/play/tournaments/round_robin.hpp"

#include <algorithm>

namespace inarow::round_robin {

int total_games(std::size_t entrants, int games_per_pair) {
  const int count = static_cast<int>(entrants);
  return count * (count - 1) / 2 * games_per_pair;
}

int total_games(const TournamentState& tournament) {
  return total_games(tournament.entrants().size(), tournament.origin().games_per_pair);
}

bool all_played(const TournamentState& tournament) {
  return tournament.games_played() == total_games(tournament);
}

int games_left(const TournamentState& tournament, EntrantIndex a, EntrantIndex b) {
  return a == b ? 0 : tournament.origin().games_per_pair - tournament.meetings(a, b).played;
}

// Those who have played least go first, against whomever they have met least, so the table fills evenly.
std::vector<std::pair<EntrantIndex, EntrantIndex>> pair_up(const TournamentState& tournament,
                                                           std::vector<EntrantIndex> free) {
  std::ranges::stable_sort(free, {},
                           [&](EntrantIndex index) { return tournament.entrants()[index].games(); });
  std::vector<std::pair<EntrantIndex, EntrantIndex>> pairs;
  while (free.size() >= 2) {
    const EntrantIndex first = free.front();
    free.erase(free.begin());
    const auto left_against = [&](EntrantIndex opponent) { return games_left(tournament, first, opponent); };
    const auto second = std::ranges::max_element(free, {}, left_against);
    if (left_against(*second) == 0) continue;
    pairs.emplace_back(first, *second);
    free.erase(second);
  }
  return pairs;
}

// The indexes' parity spreads first moves evenly over the first round too.
Side next_side(const TournamentState& tournament, EntrantIndex entrant, EntrantIndex opponent) {
  const bool earlier_entrant_starts =
      (tournament.meetings(entrant, opponent).played + entrant + opponent) % 2 == 1;
  return earlier_entrant_starts == (entrant < opponent) ? Side::x : Side::o;
}

event::Created next_game(const TournamentState& tournament, EntrantIndex a, EntrantIndex b) {
  if (a > b) std::swap(a, b);
  const event::Announced& origin = tournament.origin();
  const std::size_t played = tournament.meetings(a, b).played;
  event::Created created{.settings = origin.settings, .kind = GameKind::tournament, .tournament = origin.id};

  const Side side_of_a = next_side(tournament, a, b);
  created.seats[side_of_a] = tournament.entrants()[a].player;
  created.seats[other(side_of_a)] = tournament.entrants()[b].player;

  // Openings go round all the pairs, each for two games, so that it is played with both colours.
  if (!origin.openings.empty()) {
    const std::size_t pair_index = b * (b - 1) / 2 + a;
    const std::size_t openings_used = (pair_index * origin.games_per_pair + played) / 2;
    const std::size_t opening_index = openings_used % origin.openings.size();
    created.opening = origin.openings[opening_index];
    created.opening_index = static_cast<int>(opening_index);
  }
  return created;
}

}  // namespace inarow::round_robin
