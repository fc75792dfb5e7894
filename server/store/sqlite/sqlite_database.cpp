#include "server/store/sqlite/sqlite_database.hpp"

#include "server/store/records/to_records.hpp"
#include "server/store/sqlite/compaction.hpp"
#include "server/store/sqlite/game_queries.hpp"
#include "server/store/sqlite/loads.hpp"
#include "server/store/sqlite/players.hpp"
#include "server/store/sqlite/tournaments.hpp"

namespace inarow::sqlite {
namespace {

template <class Query, class... Argument>
auto in_snapshot(Connection& connection, Query query, const Argument&... arguments) {
  decltype(query(connection, arguments...)) answer;
  connection.read([&] { answer = query(connection, arguments...); });
  return answer;
}

}  // namespace

Recovered SqliteDatabase::recover() {
  Connection& connection = writer();
  Recovered recovered;
  // One transaction, so that a database that turns out to be damaged is left as it was.
  connection.write([&] {
    compact_journal(connection, read_journal(connection));
    recovered = load_unfinished(connection);
  });
  journal_.clear();
  return recovered;
}

void SqliteDatabase::write(const Batch& batch, std::int64_t number) {
  JournalEntries entries;
  entries.reserve(batch.games.size());
  for (const GameChange& change : batch.games) {
    entries.push_back({value_of(change.number), stored::to_entry(change)});
  }
  Connection& connection = writer();
  connection.write([&] {
    for (const PlayerChange& change : batch.players) write_player(connection, change);
    for (const TournamentChange& change : batch.tournaments) {
      if (const auto* announced = std::get_if<event::Announced>(&change.event)) {
        add_tournament(connection, announced->id, announced->name);
      }
      write_tournament_entry(connection, change.number, stored::to_entry(change));
    }
    if (!entries.empty()) write_journal(connection, number, entries);
  });
  if (!entries.empty()) journal_[number] = std::move(entries);
}

void SqliteDatabase::compact() {
  Connection& connection = writer();
  connection.write([&] { compact_journal(connection, journal_); });
  journal_.clear();
}

Loaded SqliteDatabase::load(const Wanted& wanted) {
  if (!journal_.empty()) compact();
  return in_snapshot(writer(), load_wanted, wanted);
}

GamePage SqliteDatabase::games(const GameQuery& query) { return in_snapshot(reader(), find_games, query); }

std::vector<Leader> SqliteDatabase::leaderboard(const LeaderboardQuery& query) {
  return in_snapshot(reader(), find_leaders, query);
}

ResultPage SqliteDatabase::results(TournamentId tournament, std::int64_t after) {
  return in_snapshot(reader(), find_results, tournament, after);
}

}  // namespace inarow::sqlite
