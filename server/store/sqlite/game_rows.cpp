#include "server/store/sqlite/game_rows.hpp"

#include "server/store/records/codes.hpp"
#include "server/store/tables/row_changes.hpp"

namespace inarow::sqlite {
namespace {

Seat seat_in(Rows& rows, int first_column) {
  return {rows.integer_or_null<PlayerNumber>(first_column),
          rows.integer_or_null<GameNumber>(first_column + 1),
          rows.integer_or_null<GameNumber>(first_column + 2)};
}

std::optional<std::int64_t> result_code(const GameRow& row) {
  if (!row.result) return std::nullopt;
  return stored::code_of(*row.result);
}

}  // namespace

std::optional<GameRow> read_game_row(Connection& connection, GameNumber game) {
  Rows rows = connection.query(
      "SELECT secret, status, listed, expires, variant, rated, result, active_at, end_order,"
      " x, x_started_before, x_ended_before, o, o_started_before, o_ended_before, events, parts, log,"
      " timed, offered_by, offered_to FROM games WHERE number = ?",
      game);
  if (!rows.next()) return std::nullopt;
  const auto result = rows.integer_or_null(6);
  return GameRow{.id = {game, rows.integer(0)},
                 .status = stored::from_code<Status>(rows.integer(1)),
                 .listed = rows.integer<bool>(2),
                 .expires = rows.integer<bool>(3),
                 .timed = rows.integer<bool>(18),
                 .variant = rows.integer_or_null(4),
                 .rated = rows.integer<bool>(5),
                 .result = result ? std::optional(stored::from_code<Result>(*result)) : std::nullopt,
                 .active_at = rows.integer(7),
                 .end_order = rows.integer_or_null(8),
                 .seats = {seat_in(rows, 9), seat_in(rows, 12)},
                 .offered_by = rows.integer_or_null<PlayerNumber>(19),
                 .offered_to = rows.integer_or_null<PlayerNumber>(20),
                 .events = rows.integer<int>(15),
                 .parts = rows.integer<int>(16),
                 .log = std::string(rows.bytes(17))};
}

// Under OR FAIL, SQLite does not copy each page that the statement changes in order to undo it alone, which
// would double its cost. A failure rolls back the whole transaction anyway.

void insert_game_row(Connection& connection, const GameRow& row) {
  const auto& [x, o] = row.seats;
  connection.run(
      "INSERT OR FAIL INTO games (number, secret, status, listed, expires, variant, rated, result, active_at,"
      " end_order, x, x_started_before, x_ended_before, o, o_started_before, o_ended_before, events, parts,"
      " log, timed, offered_by, offered_to)"
      " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      row.id.number, row.id.secret, stored::code_of(row.status), row.listed, row.expires, row.variant,
      row.rated, result_code(row), row.active_at, row.end_order, x.player, x.started_before, x.ended_before,
      o.player, o.started_before, o.ended_before, row.events, row.parts, Blob{row.log}, row.timed,
      row.offered_by, row.offered_to);
}

void update_game_row(Connection& connection, const GameRow& row) {
  const auto& [x, o] = row.seats;
  connection.run(
      "UPDATE OR FAIL games SET status = ?, listed = ?, expires = ?, result = ?, active_at = ?, end_order = "
      "?,"
      " x = ?, x_started_before = ?, x_ended_before = ?, o = ?, o_started_before = ?, o_ended_before = ?,"
      " offered_by = ?, offered_to = ?, events = ?, parts = ?, log = ? WHERE number = ?",
      stored::code_of(row.status), row.listed, row.expires, result_code(row), row.active_at, row.end_order,
      x.player, x.started_before, x.ended_before, o.player, o.started_before, o.ended_before, row.offered_by,
      row.offered_to, row.events, row.parts, Blob{row.log}, row.id.number);
}

void update_game_log(Connection& connection, const GameRow& row) {
  connection.run("UPDATE OR FAIL games SET active_at = ?, events = ?, parts = ?, log = ? WHERE number = ?",
                 row.active_at, row.events, row.parts, Blob{row.log}, row.id.number);
}

void append_to_log(Connection& connection, GameRow& row, const stored::GameEntry& entry) {
  if (const auto part = tables::append_to_log(row, entry)) {
    connection.run("INSERT INTO log_parts (game, part, log) VALUES (?, ?, ?)", row.id.number, row.parts - 1,
                   Blob{*part});
  }
}

std::string read_log_bytes(Connection& connection, const GameRow& row) {
  std::string bytes;
  if (row.parts > 0) {
    Rows parts = connection.query("SELECT log FROM log_parts WHERE game = ? ORDER BY part", row.id.number);
    while (parts.next()) bytes += parts.bytes(0);
  }
  bytes += row.log;
  return bytes;
}

}  // namespace inarow::sqlite
