// A game's row as the columns of `games`, and back.
#pragma once

#include "server/store/postgres/connection.hpp"
#include "server/store/tables/rows.hpp"

namespace inarow::postgres {

// A query that selects games opens with these columns, and then the log or an empty stand-in.
inline constexpr std::string_view game_columns =
    "number, secret, status, listed, expires, timed, variant, rated, result, active_at, end_order,"
    " x, x_start_order, o, o_start_order, offered_by, offered_to, events, parts";

tables::GameRow game_in(const Row& row);

void add_game_row(JsonRows& rows, const tables::GameRow& game);
// Adds or replaces them.
void write_game_rows(Connection& connection, const JsonRows& rows);

}  // namespace inarow::postgres
