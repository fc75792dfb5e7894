// A game's row and its log. schema.cpp says what each column means.
#pragma once

#include "server/play/ports/store.hpp"
#include "server/store/records/records.hpp"
#include "server/store/sqlite/connection.hpp"
#include "server/store/tables/rows.hpp"

namespace inarow::sqlite {

using tables::GameRow;
using tables::Seat;

std::optional<GameRow> read_game_row(Connection& connection, GameNumber game);
void insert_game_row(Connection& connection, const GameRow& row);
void update_game_row(Connection& connection, const GameRow& row);
// Cheaper, for a stored row in which only `append_to_log` has changed anything.
void update_game_log(Connection& connection, const GameRow& row);

// Adds to `row.log`, after storing it as a part if it has grown long.
void append_to_log(Connection& connection, GameRow& row, const stored::GameEntry& entry);

// The log's parts and the row's own, joined.
std::string read_log_bytes(Connection& connection, const GameRow& row);

}  // namespace inarow::sqlite
