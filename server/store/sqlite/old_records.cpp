#include "server/store/sqlite/old_records.hpp"

#include "server/store/records/damaged.hpp"
#include "server/store/records/encoding.hpp"
#include "server/store/sqlite/chain_gaps.hpp"
#include "server/store/sqlite/game_rows.hpp"

namespace inarow::sqlite {
namespace {

// Everyone's next commit waits for a page, which ends on reaching either.
constexpr int max_old_games_a_page = 200;
constexpr int max_old_events_a_page = 10'000;

std::optional<std::int64_t> tournament_of(Connection& connection, const GameRow& row) {
  try {
    const auto entries = stored::decode_game_entries(read_log_bytes(connection, row));
    const auto* created = entries.empty() ? nullptr : std::get_if<stored::Created>(&entries.front().record);
    return created != nullptr && created->tournament ? std::optional(created->tournament->number)
                                                     : std::nullopt;
  } catch (const stored::Damaged&) {
    return std::nullopt;
  }
}

// A tournament's games stay for as long as it does.
bool is_kept_by_tournament(Connection& connection, const GameRow& row, const Retention& retention) {
  const auto tournament = tournament_of(connection, row);
  return tournament &&
         connection.integer(
             "SELECT 1 FROM tournaments WHERE number = ? AND (finished_at IS NULL OR finished_at >= ?)",
             *tournament, retention.from_unix_ms);
}

void delete_game(Connection& connection, GameNumber game) {
  connection.run("DELETE FROM log_parts WHERE game = ?", game);
  connection.run("DELETE FROM games WHERE number = ?", game);
  connection.run("DELETE FROM damaged_version_1_logs WHERE kind = 'game' AND number = ?", game);
}

// Goes by the order of ends, as far as the first game that is too young.
void delete_started_games(Connection& connection, DeletionPass& pass) {
  const auto& [from_unix_ms, now_unix_ms] = pass.retention;
  for (int games = 0, events = 0; games < max_old_games_a_page && events < max_old_events_a_page; ++games) {
    const auto number = connection.integer(
        "SELECT number FROM games INDEXED BY games_by_end WHERE status = 2 AND listed AND end_order > ? "
        "ORDER BY end_order LIMIT 1",
        pass.after_end_order);
    const auto row = number ? read_game_row(connection, GameNumber{*number}) : std::nullopt;
    // One that ended while the date was set ahead would otherwise hold up all that follow.
    pass.has_passed_games = !row || (row->active_at >= from_unix_ms && row->active_at <= now_unix_ms);
    if (pass.has_passed_games) return;
    pass.after_end_order = row->end_order.value();
    events += row->events;
    if (row->active_at >= from_unix_ms || is_kept_by_tournament(connection, *row, pass.retention)) continue;
    bridge_chains(connection, *row);
    delete_game(connection, row->id.number);
  }
}

// These two return false if there was nothing to delete.

bool delete_unstarted_games(Connection& connection, const Retention& retention) {
  for (int games = 0; games < max_old_games_a_page; ++games) {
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
