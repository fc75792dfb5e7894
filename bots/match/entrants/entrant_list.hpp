// Reads the entrants of the command line, and gives each a name of its own.
#pragma once

#include <vector>

#include "bots/match/entrants/entrant.hpp"
#include "bots/match/options.hpp"

namespace inarow::match {

// Throws UsageError.
std::vector<Entrant> list_entrants(const Options& options);

}  // namespace inarow::match
