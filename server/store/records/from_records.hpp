// What stored records mean to `play`. Each function throws Damaged for records that can mean nothing.
#pragma once

#include "server/play/ports/store.hpp"
#include "server/store/records/records.hpp"

namespace inarow::stored {

Rules from_record(const Variant& variant);
// An announcement comes without its name, which no record holds.
TournamentEvent to_event(const TournamentEntry& entry);

// A log must open with its creation, and its sequence numbers must count from 0 with no gap or repeat.
// A game's creation comes without its opening if its record left that out.
void append_event(GameLog& log, const GameEntry& entry);
void append_event(TournamentLog& log, const TournamentEntry& entry);

}  // namespace inarow::stored
