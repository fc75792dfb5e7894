#include "server/store/postgres/game_rows.hpp"

#include <fmt/core.h>

#include "server/store/records/codes.hpp"

namespace inarow::postgres {

tables::GameRow game_in(const Row& row) {
  const auto seat = [&](int column) {
    return tables::Seat{.player = row.integer_or_null<PlayerNumber>(column),
                        .start_order = row.integer_or_null(column + 1)};
  };
  return {.id = {row.integer<GameNumber>(0), row.integer(1)},
          .status = stored::from_code<Status>(row.integer(2)),
          .listed = row.integer<bool>(3),
          .expires = row.integer<bool>(4),
          .timed = row.integer<bool>(5),
          .variant = row.integer_or_null(6),
          .rated = row.integer<bool>(7),
          .result = row.is_null(8) ? std::nullopt : std::optional(stored::from_code<Result>(row.integer(8))),
          .active_at = row.integer(9),
          .end_order = row.integer_or_null(10),
          .seats = {seat(11), seat(13)},
          .offered_by = row.integer_or_null<PlayerNumber>(15),
          .offered_to = row.integer_or_null<PlayerNumber>(16),
          .events = row.integer<int>(17),
          .parts = row.integer<int>(18),
          .log = row.string(19)};
}

void add_game_row(JsonRows& rows, const tables::GameRow& game) {
  const auto& [x, o] = game.seats;
  rows.begin_row();
  rows.set("number", game.id.number)
      .set("secret", game.id.secret)
      .set("status", stored::code_of(game.status));
  rows.set("listed", game.listed).set("expires", game.expires).set("timed", game.timed);
  rows.set("variant", game.variant).set("rated", game.rated);
  if (game.result) rows.set("result", stored::code_of(*game.result));
  rows.set("active_at", game.active_at).set("end_order", game.end_order);
  rows.set("x", x.player).set("x_start_order", x.start_order);
  rows.set("o", o.player).set("o_start_order", o.start_order);
  rows.set("offered_by", game.offered_by).set("offered_to", game.offered_to);
  rows.set("events", game.events).set("parts", game.parts).set("log", Bytes{game.log});
}

void write_game_rows(Connection& connection, const JsonRows& rows) {
  static const std::string sql = fmt::format(
      "INSERT INTO games ({0}, log) SELECT {0}, log FROM jsonb_populate_recordset(NULL::games, $1)"
      " ON CONFLICT (number) DO UPDATE SET ({0}, log) = (SELECT {0}, log FROM (SELECT excluded.*) AS given)",
      game_columns);
  connection.query(sql.c_str(), rows);
}

}  // namespace inarow::postgres
