#include "server/store/copy/start_orders.hpp"

#include "server/store/sqlite/chain_gaps.hpp"

namespace inarow::copy {
namespace {

// It ends where a list would, and at a loop, which only damage can make.
void number_chain(sqlite::Connection& connection, PlayerNumber player, std::optional<GameNumber> next) {
  for (std::int64_t order = -1; next; --order) {
    connection.run("INSERT OR IGNORE INTO start_orders VALUES (?, ?, ?)", *next, player, order);
    if (connection.handle().getChanges() == 0) return;
    sqlite::Rows links = connection.query(
        "SELECT CASE ?2 WHEN x THEN x_started_before WHEN o THEN o_started_before END FROM games WHERE "
        "number = ?1",
        *next, player);
    next = links.next() ? links.integer_or_null<GameNumber>(0)
                        : sqlite::game_after_gap(connection, player, GameOrder::started, *next);
  }
}

}  // namespace

void number_starts(sqlite::Connection& connection, const Progress& progress) {
  constexpr std::string_view step = "players' lists";
  connection.run_script(
      "CREATE TEMP TABLE start_orders (game INTEGER, player INTEGER, start_order INTEGER,"
      " PRIMARY KEY (game, player)) STRICT, WITHOUT ROWID");
  const std::int64_t players = connection.integer("SELECT count(*) FROM latest_games").value();
  std::int64_t done = 0;
  for (sqlite::Rows rows = connection.query("SELECT player, started FROM latest_games"); rows.next();) {
    progress(step, done++, players);
    number_chain(connection, rows.integer<PlayerNumber>(0), rows.integer_or_null<GameNumber>(1));
  }
  progress(step, done, players);
}

}  // namespace inarow::copy
