// What is kept of a player. Unlike a log it is rewritten in place, so it alone holds the name.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "protocol/ids.hpp"
#include "protocol/terms.hpp"

namespace inarow {

struct Rating {
  static constexpr double most_established_deviation = 110;

  double value = 1500;
  double deviation = 350;
  double volatility = 0.06;
  int games = 0;

  [[nodiscard]] bool provisional() const { return deviation > most_established_deviation; }
};

struct VariantRating {
  Rules variant;
  Rating rating;
  std::int64_t unix_ms = 0;  // when the latest game that it counts ended
};

struct StoredPlayer {
  PlayerId id;
  std::string name;
  bool bot = false;
  std::vector<VariantRating> ratings;
  bool takes_challenges = true;
  bool name_locked = false;
  bool banned = false;
  bool erased = false;  // then it has no token and no ratings, and `name` is a stand-in

  [[nodiscard]] bool may_play() const { return !banned && !erased; }
};

}  // namespace inarow
