#include "server/store/sqlite/version_1/copy_tournaments.hpp"

#include "server/store/records/codes.hpp"
#include "server/store/records/encoding.hpp"
#include "server/store/sqlite/game_rows.hpp"
#include "server/store/sqlite/tournaments.hpp"
#include "server/store/sqlite/version_1/conversion.hpp"
#include "server/store/sqlite/version_1/damaged_logs.hpp"
#include "server/store/sqlite/version_1/progress.hpp"

namespace inarow::sqlite::version_1 {
namespace {

// Gives each change of status a date, from the games that have been copied: it comes when the latest game
// before it ended, or with none at the announcement. A start or a resumption comes when the next game began.
void date_status_changes(Connection& to, std::vector<stored::TournamentEntry>& entries) {
  std::int64_t date = 0;
  stored::TournamentEntry* started = nullptr;
  for (stored::TournamentEntry& entry : entries) {
    date = entry.unix_ms.value_or(date);
    if (const auto* changed = std::get_if<stored::StatusChanged>(&entry.record)) {
      entry.unix_ms = date;
      started = changed->status == stored::code_of(inarow::TournamentStatus::running) ? &entry : nullptr;
    } else if (const auto* played = std::get_if<stored::Played>(&entry.record)) {
      const auto game = read_game_row(to, GameNumber{played->game.number});
      if (!game || game->events == 0) continue;
      if (started != nullptr) {
        const std::int64_t began =
            stored::decode_game_entries(read_log_bytes(to, *game)).front().unix_ms.value_or(date);
        std::exchange(started, nullptr)->unix_ms = std::max(date, began);
      }
      date = std::max(date, game->active_at);
    }
  }
}

struct OldTournament {
  std::string name;
  std::vector<stored::TournamentEntry> entries;
  std::map<std::int64_t, std::string> damaged;  // by sequence number
};

OldTournament read_old_tournament(Connection& from, TournamentNumber number) {
  OldTournament tournament;
  Rows rows = from.query(
      "SELECT sequence, event FROM tournament_events WHERE tournament = ? ORDER BY sequence", number);
  while (rows.next()) {
    const int sequence = rows.integer<int>(0);
    try {
      std::string_view bytes = rows.bytes(1);
      const TournamentEvent event = take_tournament_event(bytes);
      tournament.entries.push_back(to_entry(sequence, event));
      if (const auto* announced = std::get_if<Announced>(&event)) tournament.name = announced->name;
    } catch (const stored::Damaged&) {
      tournament.damaged[sequence] = rows.bytes(1);
    }
  }
  return tournament;
}

void copy_tournament(Connection& from, Connection& to, TournamentId id, bool finished) {
  OldTournament tournament = read_old_tournament(from, id.number);
  date_status_changes(to, tournament.entries);
  TournamentWriter(to).add_tournament(id, tournament.name);
  for (const auto& entry : tournament.entries) TournamentWriter(to).write_entry(id.number, entry);
  // Its events say the same, unless the last is damaged or lost.
  if (finished)
    to.run("UPDATE tournaments SET finished_at = coalesce(finished_at, 0) WHERE number = ?", id.number);
  if (tournament.damaged.empty()) return;

  if (!finished) throw stored::Damaged("a stored event is damaged");
  keep_damaged(to, "tournament", value_of(id.number), tournament.damaged);
  for (const auto& [sequence, bytes] : tournament.damaged) {
    // An empty entry reads as damage, so that the standings are never given with a game left out.
    to.run("INSERT INTO tournament_events (tournament, sequence, entry) VALUES (?, ?, x'')", id.number,
           sequence);
  }
}

}  // namespace

void copy_tournaments(Connection& from, Connection& to) {
  Progress progress("copying tournaments", from.integer("SELECT max(number) FROM tournaments").value_or(0));
  for (Rows old = from.query("SELECT number, secret, finished FROM tournaments"); old.next();) {
    copy_tournament(from, to, {old.integer<TournamentNumber>(0), old.integer(1)}, old.integer<bool>(2));
    progress.advance();
  }
  to.run("UPDATE tournament_players SET name = (SELECT players.name FROM players WHERE number = player)");
}

}  // namespace inarow::sqlite::version_1
