#include "server/store/postgres/compaction.hpp"

#include "server/store/postgres/game_rows.hpp"
#include "server/store/postgres/row_changes.hpp"

namespace inarow::postgres {
namespace {

// So that no statement takes long, however large a batch was.
constexpr std::size_t bytes_a_statement = 1 << 20;

void write_games(Connection& connection, const RowChanges& changes) {
  JsonRows rows;
  for (const auto& [number, game] : changes.games()) {
    add_game_row(rows, game.row);
    if (rows.bytes() > bytes_a_statement) write_game_rows(connection, std::exchange(rows, {}));
  }
  if (!rows.empty()) write_game_rows(connection, rows);
}

void add_results(Connection& connection, const RowChanges& changes) {
  if (changes.added_results().empty()) return;
  JsonRows rows;
  for (const auto& [player, added] : changes.added_results()) {
    rows.begin_row();
    rows.set("player", player).set("won", added.won).set("lost", added.lost).set("drawn", added.drawn);
  }
  connection.query(
      "INSERT INTO player_results AS r SELECT * FROM jsonb_populate_recordset(NULL::player_results, $1)"
      " ON CONFLICT (player) DO UPDATE"
      " SET won = r.won + excluded.won, lost = r.lost + excluded.lost, drawn = r.drawn + excluded.drawn",
      rows);
}

}  // namespace

void compact_journal(Connection& connection, const JournalTail& journal) {
  if (journal.entries.empty()) return;
  Reader reader(connection);
  RowChanges changes(reader, journal.last_start_order);
  changes.expect(journal.entries, true);
  JsonRows parts;
  for (const auto& [game, entry] : journal.entries) {
    tables::GameRow* row = changes.apply(GameNumber{game}, entry);
    if (row == nullptr) continue;
    if (const auto part = tables::append_to_log(*row, entry)) {
      parts.begin_row();
      parts.set("game", game).set("part", row->parts - 1).set("log", Bytes{*part});
    }
  }

  write_games(connection, changes);
  if (!parts.empty())
    connection.query("INSERT INTO log_parts SELECT * FROM jsonb_populate_recordset(NULL::log_parts, $1)",
                     parts);
  add_results(connection, changes);
  const tables::Counters counters = changes.counters();
  const Table updated = connection.query(
      "WITH emptied AS (DELETE FROM journal WHERE place > $1 AND place <= $2)"
      " UPDATE counters SET compacted = $2, last_game = $3, last_start_order = $4, last_end_order = $5"
      " WHERE id = 1 AND compacted = $1 RETURNING id",
      journal.compacted, journal.last_place, counters.last_game, changes.last_start_order(),
      counters.last_end_order);
  if (updated.size() == 0) throw Failure("another compaction has landed meanwhile");
}

}  // namespace inarow::postgres
