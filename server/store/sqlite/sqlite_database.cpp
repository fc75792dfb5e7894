#include "server/store/sqlite/sqlite_database.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "server/store/records/to_records.hpp"
#include "server/store/sqlite/address_bans.hpp"
#include "server/store/sqlite/compaction.hpp"
#include "server/store/sqlite/name_changes.hpp"
#include "server/store/sqlite/players.hpp"
#include "server/store/sqlite/tournaments.hpp"
#include "server/store/sqlite/variants.hpp"
#include "server/store/tables/game_queries.hpp"
#include "server/store/tables/leaderboard.hpp"
#include "server/store/tables/player_search.hpp"
#include "server/store/tables/profiles.hpp"
#include "server/store/tables/results.hpp"

namespace inarow::sqlite {
namespace {

template <class Query>
auto in_snapshot(Connection& connection, ReadFailures& failures, Query query) {
  decltype(query()) answer;
  try {
    connection.read([&] { answer = query(); });
  } catch (const std::exception& error) {
    failures.note(error);
    throw;
  }
  return answer;
}

// A list needs a new game's variant to have a number, and its reader cannot give one.
void add_variants(Connection& connection, const JournalEntries& entries) {
  std::set<stored::Variant> variants;
  for (const auto& [game, entry] : entries) {
    if (const auto* created = std::get_if<stored::Created>(&entry.record))
      variants.insert(created->settings.variant);
  }
  for (const stored::Variant& variant : variants) find_or_add_variant(connection, variant);
}

}  // namespace

Recovered SqliteDatabase::recover() {
  Connection& connection = writer();
  Recovered recovered;
  // One transaction, so that a database that turns out to be damaged is left as it was.
  repair_.write(connection, [&] {
    migrate(connection);
    compact_journal(connection, read_journal(connection));
    CurrentGames games(connection);
    recovered = tables::load_unfinished(games);
  });
  journal_.clear();
  loader_.reset();
  queried_games_.reset();
  return recovered;
}

void SqliteDatabase::write(const Batch& batch, std::int64_t number) {
  JournalEntries entries;
  entries.reserve(batch.games.size());
  for (const GameChange& change : batch.games) {
    entries.push_back({value_of(change.number), stored::to_entry(change)});
  }
  const bool erases = std::ranges::any_of(
      batch.names, [](const NameChange& change) { return change.erased_name.has_value(); });
  Connection& connection = writer();
  repair_.write(connection, [&] {
    for (const PlayerChange& change : batch.players) write_player(connection, change);
    for (const TournamentChange& change : batch.tournaments) write_tournament_change(connection, change);
    for (const NameChange& change : batch.names) write_name_change(connection, change);
    if (erases) scrubber_.note_erasure(connection);
    for (const AddressBan& ban : batch.address_bans) write_address_ban(connection, ban);
    add_variants(connection, entries);
    if (!entries.empty()) write_journal(connection, number, entries);
  });
  if (!entries.empty()) journal_[number] = std::move(entries);
  scrubber_.carry_on(connection);
}

void SqliteDatabase::compact() {
  repair_if_needed();
  Connection& connection = writer();
  repair_.write(connection, [&] { compact_journal(connection, journal_); });
  journal_.clear();
  scrubber_.carry_on(connection);
}

bool SqliteDatabase::delete_old(const Retention& retention) {
  // After a failure the next pass begins afresh.
  const DeletionPass before = std::exchange(deletion_, std::nullopt).value_or(DeletionPass{retention});
  DeletionPass after;
  Connection& connection = writer();
  repair_.write(connection, [&] {
    compact_journal(connection, journal_);
    after = delete_next_page(connection, before);
  });
  journal_.clear();
  if (!after.is_complete) deletion_ = after;
  return !after.is_complete;
}

Loaded SqliteDatabase::load(const Wanted& wanted) {
  repair_if_needed();
  if (!loader_) loader_.emplace(loaded_games_.emplace(writer()), failures_);
  if (!wanted.idle_before_unix_ms || journal_.empty() || try_to_compact()) return loader_->load(wanted);

  Wanted rest = wanted;
  rest.idle_before_unix_ms.reset();
  Loaded loaded = loader_->load(rest);
  loaded.failed.idle_before_unix_ms = wanted.idle_before_unix_ms;
  return loaded;
}

GamePage SqliteDatabase::games(const GameQuery& query) {
  return in_snapshot(reader(), failures_, [&] { return find_games(queried_games(), failures_, query); });
}

LeaderPage SqliteDatabase::leaderboard(const LeaderboardQuery& query, std::int64_t unix_ms) {
  return in_snapshot(reader(), failures_, [&] {
    return find_leaders(queried_games().reader(), failures_, rankings_, query, unix_ms);
  });
}

Profile SqliteDatabase::profile(PlayerId player, std::int64_t unix_ms) {
  return in_snapshot(reader(), failures_,
                     [&] { return find_profile(queried_games(), rankings_, player, unix_ms); });
}

PlayerPage SqliteDatabase::players(const PlayerQuery& query) {
  return in_snapshot(reader(), failures_, [&] { return search_players(queried_games().reader(), query); });
}

ResultPage SqliteDatabase::results(TournamentId tournament, std::int64_t after) {
  return in_snapshot(reader(), failures_,
                     [&] { return find_results(queried_games().reader(), failures_, tournament, after); });
}

ExportPage SqliteDatabase::export_games(TournamentId tournament, std::int64_t after) {
  return in_snapshot(reader(), failures_,
                     [&] { return find_export(queried_games(), failures_, tournament, after); });
}

CurrentGames& SqliteDatabase::queried_games() {
  if (!queried_games_) queried_games_.emplace(reader());
  return *queried_games_;
}

bool SqliteDatabase::try_to_compact() {
  try {
    compact();
    return true;
  } catch (const std::exception& error) {
    failures_.report("the idle games", error);
    return false;
  }
}

void SqliteDatabase::repair_if_needed() {
  if (failures_.take_corruption()) repair_.repair_after_read(writer());
}

}  // namespace inarow::sqlite
