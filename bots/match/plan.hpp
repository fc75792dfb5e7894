// What a match will play: its options with the entrants found, the games counted and the openings read.
#pragma once

#include "bots/match/entrants/entrant.hpp"
#include "bots/match/openings/opening_file.hpp"
#include "bots/match/options.hpp"
#include "bots/match/results/saved_match.hpp"

namespace inarow::match {

struct Plan {
  std::vector<Entrant> entrants;
  int games_per_pair = 2;
  std::vector<Opening> given_openings;
  bool makes_openings = false;
  std::vector<Term> terms;
};

// Throws UsageError, or std::runtime_error for a bad file of openings.
Plan make_plan(const Options& options);

// Making them takes a while, so it is left until they are needed.
std::vector<Opening> openings_for(const Plan& plan, const Options& options);

// The entrants whose script or executable has been written since then.
std::vector<std::string> changed_since(const Plan& plan, std::int64_t unix_seconds);

}  // namespace inarow::match
