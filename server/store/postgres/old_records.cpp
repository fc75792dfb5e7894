#include "server/store/postgres/old_records.hpp"

#include "server/store/postgres/reader.hpp"

namespace inarow::postgres {
namespace {

using tables::DeletionPass;

void delete_games(Connection& connection, const std::vector<GameNumber>& games) {
  if (games.empty()) return;
  connection.query(
      "WITH parts AS (DELETE FROM log_parts WHERE game = ANY ($1)),"
      " damaged AS (DELETE FROM damaged_version_1_logs WHERE kind = 'game' AND number = ANY ($1))"
      " DELETE FROM games WHERE number = ANY ($1)",
      games);
}

void delete_started_games(Connection& connection, DeletionPass& pass) {
  Reader reader(connection);
  std::map<std::int64_t, GameNumber> page;  // by the order of ends
  const Table rows = connection.query(
      "SELECT end_order, number FROM games WHERE status = 2 AND listed AND end_order > $1 ORDER BY end_order "
      "LIMIT $2",
      pass.after_end_order, DeletionPass::max_games_a_page);
  for (const Row row : rows) reader.expect_game(page[row.integer(0)] = row.integer<GameNumber>(1));

  const auto next_ended = [&](std::int64_t after) {
    const auto next = page.upper_bound(after);
    return next == page.end() ? std::nullopt : std::optional(next->second);
  };
  std::vector<GameNumber> old;
  tables::choose_old_games(reader, pass, next_ended,
                           [&](const tables::GameRow& row) { old.push_back(row.id.number); });
  delete_games(connection, old);
}

// These two return false if there was nothing to delete.

bool delete_unstarted_games(Connection& connection, const Retention& retention) {
  const auto games = numbers_in<GameNumber>(
      connection.query("SELECT number FROM games WHERE cancelled_at < $1 ORDER BY cancelled_at LIMIT $2",
                       retention.from_unix_ms, DeletionPass::max_games_a_page));
  delete_games(connection, games);
  return !games.empty();
}

bool delete_a_tournament(Connection& connection, const Retention& retention) {
  const Table old =
      connection.query("SELECT number FROM tournaments WHERE finished_at < $1 ORDER BY finished_at LIMIT 1",
                       retention.from_unix_ms);
  if (old.size() == 0) return false;
  connection.query(
      "WITH events AS (DELETE FROM tournament_events WHERE tournament = $1),"
      " entrants AS (DELETE FROM tournament_players WHERE tournament = $1),"
      " roster AS (DELETE FROM rosters WHERE tournament = $1),"
      " runs AS (DELETE FROM forfeits WHERE tournament = $1),"
      " damaged AS (DELETE FROM damaged_version_1_logs WHERE kind = 'tournament' AND number = $1)"
      " DELETE FROM tournaments WHERE number = $1",
      old.first().integer(0));
  return true;
}

}  // namespace

DeletionPass delete_next_page(Connection& connection, DeletionPass pass) {
  if (pass.has_passed_games) {
    pass.is_complete = !delete_unstarted_games(connection, pass.retention) &&
                       !delete_a_tournament(connection, pass.retention);
  } else {
    delete_started_games(connection, pass);
  }
  return pass;
}

}  // namespace inarow::postgres
