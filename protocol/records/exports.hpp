// Writes a game as a .psq or an SGF record, which reads back with its rules.
#pragma once

#include <optional>
#include <string>

#include "protocol/messages.hpp"

namespace inarow {

// A sentence that says why the format cannot hold a game under these rules, if it cannot.
std::optional<std::string> why_not_psq(const Rules& rules);
std::optional<std::string> why_not_sgf(const Rules& rules);

// Precondition: the format can hold the game. Its names may hold anything, and stay text.
std::string write_psq(const message::State& state);
std::string write_sgf(const message::State& state);

}  // namespace inarow
