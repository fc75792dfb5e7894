// `inarow match`: a round robin between programs on this machine, on a server of its own.
#pragma once

#include "bots/match/options.hpp"

namespace inarow::match {

// Shows progress on standard error and the results on standard output. False if a signal interrupted it.
// Throws UsageError, or std::runtime_error with one line for the user.
bool play(const Options& options);

}  // namespace inarow::match
