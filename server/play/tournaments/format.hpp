// What a tournament's format decides, from its state alone: who meets whom, and when.
#pragma once

#include <optional>
#include <span>

#include "server/play/tournaments/tournament_state.hpp"

namespace inarow {

// How two entrants begin the games that they play against each other.
struct Meeting {
  EntrantIndex first_x = 0;
  // They go on from this opening, counted round and round the tournament's list.
  std::size_t first_opening = 0;

  [[nodiscard]] Side side_of(EntrantIndex entrant, int game_of_pair) const {
    return (entrant == first_x) == (game_of_pair % 2 == 0) ? Side::x : Side::o;
  }
};

class TournamentFormat {
 public:
  virtual ~TournamentFormat() = default;

  // The most that so many entrants could play.
  [[nodiscard]] virtual int most_games(const event::Announced& origin, int entrants) const = 0;
  // All that have been due so far, played or not.
  [[nodiscard]] virtual int games_due(const TournamentState& tournament) const = 0;
  // Those, and the games still to come if nobody enters or leaves.
  [[nodiscard]] virtual int games_expected(const TournamentState& tournament) const = 0;
  [[nodiscard]] virtual bool takes_entries(const TournamentState& tournament) const = 0;

  // Nothing unless the two are due to play each other now.
  [[nodiscard]] virtual std::optional<Meeting> meeting(const TournamentState& tournament, EntrantIndex a,
                                                       EntrantIndex b) const = 0;
  // Nothing if these entrants cannot make another round.
  [[nodiscard]] virtual std::optional<event::Paired> pair_round(
      const TournamentState& tournament, std::span<const EntrantIndex> entrants) const = 0;
};

const TournamentFormat& round_robin_format();
const TournamentFormat& swiss_format();

inline const TournamentFormat& format_of(Format format) {
  return format == Format::swiss ? swiss_format() : round_robin_format();
}

inline const TournamentFormat& format_of(const TournamentState& tournament) {
  return format_of(tournament.origin().format);
}

inline bool has_room(const event::Announced& origin, std::size_t entrants) {
  return entrants <= max_tournament_entrants &&
         format_of(origin.format).most_games(origin, static_cast<int>(entrants)) <= max_tournament_games;
}

// Each opening serves two of a pair's games, so that it is played with both colours.
inline std::size_t openings_a_meeting(const TournamentState& tournament) {
  return (tournament.origin().games_per_pair + 1) / 2;
}

inline bool all_due_are_played(const TournamentState& tournament) {
  return tournament.scoreboard().games_played() == format_of(tournament).games_due(tournament);
}

// Of those that are due now. The games under way are among them.
inline int games_left(const TournamentState& tournament, EntrantIndex a, EntrantIndex b) {
  if (a == b || !format_of(tournament).meeting(tournament, a, b)) return 0;
  return tournament.origin().games_per_pair - tournament.scoreboard().games_between(a, b);
}

inline bool awaits_next_round(const TournamentState& tournament) {
  return tournament.is_under_way() && !tournament.origin().auto_rounds && tournament.rounds_left() > 0 &&
         all_due_are_played(tournament);
}

}  // namespace inarow
