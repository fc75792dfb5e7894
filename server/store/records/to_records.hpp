// The records for what `play` has to store.
#pragma once

#include <string>
#include <string_view>

#include "server/play/ports/store.hpp"
#include "server/store/records/records.hpp"

namespace inarow::stored {

Variant to_record(const Rules& rules);
GameEntry to_entry(const GameChange& change);
TournamentEntry to_entry(const TournamentChange& change);

// All that is kept of a token: its SHA-256.
std::string token_hash(std::string_view token);

}  // namespace inarow::stored
