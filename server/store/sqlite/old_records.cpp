#include "server/store/sqlite/old_records.hpp"

#include "server/store/sqlite/chain_gaps.hpp"
#include "server/store/sqlite/reader.hpp"

namespace inarow::sqlite {
namespace {

void delete_game(Connection& connection, GameNumber game) {
  connection.run("DELETE FROM log_parts WHERE game = ?", game);
  connection.run("DELETE FROM games WHERE number = ?", game);
  connection.run("DELETE FROM damaged_version_1_logs WHERE kind = 'game' AND number = ?", game);
}

void delete_started_games(Connection& connection, DeletionPass& pass) {
  const auto next_ended = [&](std::int64_t after) {
    Rows rows = connection.query(
        "SELECT number FROM games INDEXED BY games_by_end WHERE status = 2 AND listed AND end_order > ? "
        "ORDER BY end_order LIMIT 1",
        after);
    return rows.next() ? rows.integer_or_null<GameNumber>(0) : std::nullopt;
  };
  Reader reader(connection);
  tables::choose_old_games(reader, pass, next_ended, [&](const GameRow& row) {
    bridge_chains(connection, row);
    delete_game(connection, row.id.number);
  });
}

// These two return false if there was nothing to delete.

bool delete_unstarted_games(Connection& connection, const Retention& retention) {
  for (int games = 0; games < DeletionPass::max_games_a_page; ++games) {
    const auto number = connection.integer(
        "SELECT number FROM games INDEXED BY games_never_started WHERE status = 2 AND NOT listed AND "
        "active_at < ? LIMIT 1",
        retention.from_unix_ms);
    if (!number) return games > 0;
    delete_game(connection, GameNumber{*number});
  }
  return true;
}

bool delete_a_tournament(Connection& connection, const Retention& retention) {
  const auto number = connection.integer("SELECT number FROM tournaments WHERE finished_at < ? LIMIT 1",
                                         retention.from_unix_ms);
  if (!number) return false;
  for (const char* sql :
       {"DELETE FROM tournament_events WHERE tournament = ?",
        "DELETE FROM tournament_players WHERE tournament = ?", "DELETE FROM rosters WHERE tournament = ?",
        "DELETE FROM forfeits WHERE tournament = ?",
        "DELETE FROM damaged_version_1_logs WHERE kind = 'tournament' AND number = ?",
        "DELETE FROM tournaments WHERE number = ?"}) {
    connection.run(sql, *number);
  }
  return true;
}

}  // namespace

DeletionPass delete_next_page(Connection& connection, DeletionPass pass) {
  if (!pass.has_passed_games) {
    delete_started_games(connection, pass);
  } else {
    pass.is_complete = !delete_unstarted_games(connection, pass.retention) &&
                       !delete_a_tournament(connection, pass.retention);
  }
  return pass;
}

}  // namespace inarow::sqlite
