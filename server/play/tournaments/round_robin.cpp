// The round-robin format: every pair plays the same number of games, as soon as both are free.
#include <algorithm>

#include "server/play/tournaments/format.hpp"

namespace inarow {
namespace {

class RoundRobin final : public TournamentFormat {
 public:
  [[nodiscard]] int most_games(const event::Announced& origin, int entrants) const override {
    return entrants * (entrants - 1) / 2 * origin.games_per_pair;
  }

  [[nodiscard]] int games_due(const TournamentState& tournament) const override {
    return most_games(tournament.origin(), static_cast<int>(tournament.entrants().size()));
  }

  [[nodiscard]] int games_expected(const TournamentState& tournament) const override {
    return games_due(tournament);
  }

  [[nodiscard]] bool takes_entries(const TournamentState& tournament) const override {
    return tournament.status() == TournamentStatus::open;
  }

  // The indexes' parity gives everyone the first move against half of the others.
  [[nodiscard]] std::optional<Meeting> meeting(const TournamentState& tournament, EntrantIndex a,
                                               EntrantIndex b) const override {
    return Meeting{.first_x = (a + b) % 2 == 1 ? std::min(a, b) : std::max(a, b),
                   .first_opening = pair_number(a, b) * openings_a_meeting(tournament)};
  }

  [[nodiscard]] std::optional<event::Paired> pair_round(
      const TournamentState& /*tournament*/, std::span<const EntrantIndex> /*entrants*/) const override {
    return std::nullopt;
  }
};

}  // namespace

const TournamentFormat& round_robin_format() {
  static const RoundRobin format;
  return format;
}

}  // namespace inarow
