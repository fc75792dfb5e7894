// Entries as bytes, and back.
//
// An entry is the msgpack array [code, sequence, date, record]. Entries are written one after another, and
// a date is the milliseconds since the date before it, or nil, which keeps a move to about ten bytes.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/store/records/records.hpp"

namespace inarow::stored {

// Adds to a game's log. `last_unix_ms` is the log's last date, 0 while it has none, and is kept so.
void append_entry(std::string& bytes, std::int64_t& last_unix_ms, const GameEntry& entry);
std::string encode(const TournamentEntry& entry);
std::string encode(std::span<const JournalEntry> entries);

// Each throws Damaged for bytes that the functions above cannot have written.
void for_each_game_entry(std::string_view bytes, const std::function<void(const GameEntry&)>& visit);
std::vector<GameEntry> decode_game_entries(std::string_view bytes);
GameEntry decode_first_game_entry(std::string_view bytes);
TournamentEntry decode_tournament_entry(std::string_view bytes);
std::vector<JournalEntry> decode_journal_entries(std::string_view bytes);

}  // namespace inarow::stored
