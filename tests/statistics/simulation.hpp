// Matches and tournaments between entrants of known strength, to see how often the statistics are right.
#pragma once

#include <cstddef>
#include <cstdint>

#include "server/play/statistics/sprt.hpp"

namespace inarow::simulation {

struct Conditions {
  double draws = 0;  // the share of drawn games between equals, from a level start
  double bias = 0;   // what moving first is worth, in Elo
};

enum class Unit : std::uint8_t { pair, single };

// The share of matches, each of `length` units, whose interval holds the true lead.
double lead_coverage(double lead, Conditions conditions, Unit unit, int length, int matches);

struct SprtErrors {
  double false_h1 = 0;  // the share of tests that accept H1 when the lead is elo0
  double false_h0 = 0;
  double mean_pairs = 0;
};

// Runs `tests` tests under each hypothesis, asking for a decision after every pair.
SprtErrors sprt_errors(const Sprt& sprt, Conditions conditions, int tests);

struct Event {
  std::size_t entrants = 0;
  double spread = 0;     // from the weakest to the strongest, in Elo, with the others evenly between
  int swiss_rounds = 0;  // 0 for a round robin
  int games_per_pair = 2;
  double draws = 0;
};

// The share of rows whose interval holds the true rating.
double rating_coverage(const Event& event, int events);

}  // namespace inarow::simulation
