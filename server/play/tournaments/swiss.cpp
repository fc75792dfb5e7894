// The Swiss format: a set number of rounds, each paired by the scores so far.
#include <algorithm>

#include "server/play/pairing/swiss_pairing.hpp"
#include "server/play/tournaments/format.hpp"

namespace inarow {
namespace {

// Its opponents are given by their places in `field`.
SwissEntrant history_of(const TournamentState& tournament, EntrantIndex index,
                        std::span<const EntrantIndex> field) {
  const Entrant& entrant = tournament.entrants()[index];
  SwissEntrant history{.half_points = tournament.half_points(index),
                       .had_bye = entrant.bye_round.has_value()};
  for (const RoundPairing& pairing : entrant.pairings) {
    // An even number of games balances the colours by itself.
    if (tournament.origin().games_per_pair == 1) history.sides.push_back(pairing.first_side);
    const auto opponent = std::ranges::find(field, pairing.opponent);
    if (opponent != field.end()) history.met.push_back(opponent - field.begin());
  }
  return history;
}

class Swiss final : public TournamentFormat {
 public:
  [[nodiscard]] int most_games(const event::Announced& origin, int entrants) const override {
    return entrants / 2 * origin.rounds * origin.games_per_pair;
  }

  [[nodiscard]] int games_due(const TournamentState& tournament) const override {
    return tournament.games_paired();
  }

  [[nodiscard]] int games_expected(const TournamentState& tournament) const override {
    if (tournament.is_finished()) return games_due(tournament);
    const auto is_in = [](const Entrant& entrant) { return !entrant.gone; };
    const int pairs = static_cast<int>(std::ranges::count_if(tournament.entrants(), is_in) / 2);
    return games_due(tournament) + pairs * tournament.rounds_left() * tournament.origin().games_per_pair;
  }

  [[nodiscard]] bool takes_entries(const TournamentState& tournament) const override {
    return !tournament.is_finished() && tournament.rounds_left() > 0;
  }

  // Everyone has the same openings in a round.
  [[nodiscard]] std::optional<Meeting> meeting(const TournamentState& tournament, EntrantIndex a,
                                               EntrantIndex b) const override {
    const std::vector<RoundPairing>& pairings = tournament.entrants()[a].pairings;
    if (pairings.empty() || pairings.back().round != tournament.round() || pairings.back().opponent != b) {
      return std::nullopt;
    }
    return Meeting{.first_x = pairings.back().first_side == Side::x ? a : b,
                   .first_opening = (tournament.round() - 1) * openings_a_meeting(tournament)};
  }

  [[nodiscard]] std::optional<event::Paired> pair_round(
      const TournamentState& tournament, std::span<const EntrantIndex> entrants) const override {
    if (entrants.size() < 2) return std::nullopt;
    std::vector<SwissEntrant> field;
    for (const EntrantIndex index : entrants) field.push_back(history_of(tournament, index, entrants));
    const auto round = pair_swiss_round(field, tournament.rounds_left() - 1);
    if (!round) return std::nullopt;

    const auto player_at = [&](std::size_t place) { return tournament.entrants()[entrants[place]].player; };
    event::Paired paired;
    for (const auto& [x, o] : round->pairs) paired.pairs.push_back({player_at(x), player_at(o)});
    if (round->bye) paired.bye = player_at(*round->bye);
    return paired;
  }
};

}  // namespace

const TournamentFormat& swiss_format() {
  static const Swiss format;
  return format;
}

}  // namespace inarow
