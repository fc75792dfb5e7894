// The time-outs and limits of play that an operator can set.
#pragma once

#include <chrono>
#include <cstddef>
#include <limits>
#include <optional>
#include <string>

#include "server/play/time/rate_limit.hpp"
#include "server/play/time/time.hpp"

namespace inarow {

struct Policy {
  Duration grace = std::chrono::seconds(60);
  Duration first_move_timeout = std::chrono::seconds(30);
  Duration move_timeout = std::chrono::minutes(5);
  Duration idle_timeout = std::chrono::days(7);
  Duration tournament_expiry = std::chrono::days(7);
  std::optional<Duration> keep_games;  // unset for ever

  std::string join_code;  // empty on a server that is open to all

  bool rate_limits = true;
  Rate requests{50, 200};
  Rate new_players{1, 300};
  Rate new_games{50, 1000};
  Rate new_tournaments{0.02, 60};
  Rate wrong_codes{0.5, 60};

  std::size_t max_rooms = 100'000;
  std::size_t max_games_per_player = 20;
  std::size_t max_standing_offers = 20;  // by a player; and challenges to one
  std::size_t max_watched = 100;
  std::size_t max_tournaments = 200;
  std::size_t max_tournaments_per_player = 5;

  // How many games of one tournament run side by side: for an entrant, and in all.
  std::size_t tournament_games_per_entrant = 1;
  std::size_t tournament_games_at_once = std::numeric_limits<std::size_t>::max();

  [[nodiscard]] std::optional<Rate> in_force(Rate rate) const {
    return rate_limits ? std::optional(rate) : std::nullopt;
  }
};

}  // namespace inarow
