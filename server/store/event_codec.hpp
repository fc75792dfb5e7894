// The stored form of events: a tag, then each field as a variable-length integer.
#pragma once

#include <string>
#include <string_view>

#include "server/play/ports/store.hpp"

namespace inarow {

void append_event(std::string& bytes, const GameEvent& event);
void append_event(std::string& bytes, const TournamentEvent& event);
// A journal entry is its game's number and then its event.
void append_change(std::string& bytes, const GameChange& change);

// Each takes one item off the front of `bytes`, and throws std::runtime_error if they are damaged.
GameEvent take_game_event(std::string_view& bytes);
TournamentEvent take_tournament_event(std::string_view& bytes);
GameChange take_change(std::string_view& bytes);

}  // namespace inarow
