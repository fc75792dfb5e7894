// Version 1's events as today's records, with the best dates that they give for the events that had none.
#pragma once

#include <span>

#include "server/store/records/records.hpp"
#include "server/store/sqlite/version_1/events.hpp"

namespace inarow::sqlite::version_1 {

stored::Variant variant_of(int size, int k, int rule);

// `log` opens with its creation. The game ends at its last move or join, plus whatever the side to move then
// used of its clock.
std::vector<stored::GameEntry> to_entries(std::span<const GameEvent> log);

// Only an announcement gets a date.
stored::TournamentEntry to_entry(int sequence, const TournamentEvent& event);

}  // namespace inarow::sqlite::version_1
