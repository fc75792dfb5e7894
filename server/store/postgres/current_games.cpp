#include "server/store/postgres/current_games.hpp"

#include <limits>

#include "server/store/postgres/game_lists.hpp"
#include "server/store/postgres/journal.hpp"
#include "server/store/records/encoding.hpp"

namespace inarow::postgres {

void CurrentGames::catch_up() {
  // A compaction takes all that there is, so whatever follows it is also after `last_read_`.
  JournalTail tail = read_journal(connection_, last_read_);
  if (tail.compacted != compacted_) forget_journal();
  try {
    if (!tail.entries.empty()) {
      if (!changes_) changes_.emplace(reader_, tail.last_start_order);
      changes_->expect(tail.entries, false);
      add_entries(*changes_, std::move(tail.entries));
    }
  } catch (...) {
    forget_journal();
    throw;
  }
  compacted_ = tail.compacted;
  last_read_ = tail.last_place;
}

void CurrentGames::forget_journal() {
  last_read_ = 0;
  forget_entries();
  changes_.reset();
}

void CurrentGames::expect(std::span<const GameNumber> games, std::size_t max_events) {
  for (const GameNumber game : games) {
    if (!changed().contains(game)) reader_.expect_game(game);
  }
  std::vector<tables::GameRow> rows;
  std::vector<GameNumber> without_rows;
  std::size_t events = 0;
  for (const GameNumber game : games) {
    if (events > max_events) break;
    if (auto found = row(game)) {
      events += found->events;
      reader_.expect_log(rows.emplace_back(std::move(*found)));
    } else {
      without_rows.push_back(game);
    }
  }
  for (const tables::GameRow& found : rows) {
    for (const Side side : sides) {
      if (const auto player = found.seats[side].player) reader_.expect_player(*player);
    }
    expect_origin(found);
  }
  expect_forfeits(without_rows);
}

// Only a game's first event names its tournament, and whom it invited.
void CurrentGames::expect_origin(const tables::GameRow& row) {
  stored::GameEntry first;
  try {
    const auto latest = journal_entries(row.id.number);
    first = row.events == 0 && !latest.empty() ? latest.front()
                                               : stored::decode_first_game_entry(reader_.log_bytes(row));
  } catch (const stored::Damaged&) {
    return;  // reading the game will report it
  }
  const auto* created = std::get_if<stored::Created>(&first.record);
  if (created == nullptr) return;
  if (created->invited) reader_.expect_player(PlayerNumber{*created->invited});
  if (!created->tournament) return;
  const TournamentNumber tournament{created->tournament->number};
  reader_.expect_entrant_names(tournament);
  if (created->opening_left_out) reader_.expect_announcement(tournament);
}

void CurrentGames::expect_forfeits(const std::vector<GameNumber>& games) {
  for (const GameNumber game : games) reader_.expect_forfeit(game);
  std::set<TournamentNumber> tournaments;
  for (const GameNumber game : games) {
    const auto run = reader_.forfeits_from(game);
    if (!run || value_of(game) - value_of(run->first_game.number) >= run->games) continue;
    tournaments.insert(run->tournament);
    reader_.expect_entry(run->tournament, run->sequence);
    reader_.expect_announcement(run->tournament);
    reader_.expect_entrant_names(run->tournament);
  }
  for (const TournamentNumber tournament : tournaments) reader_.expect_entrants(tournament);
}

void CurrentGames::expect(const Wanted& wanted) {
  std::vector<PlayerNumber> with_games;
  for (const std::string& token : wanted.logins) reader_.expect_token(token);
  for (const std::string& token : wanted.logins) {
    if (const auto player = reader_.player_with_token(token)) with_games.push_back(*player);
  }
  for (const PlayerId id : wanted.players_with_games) with_games.push_back(id.number);
  std::vector<PlayerNumber> players = with_games;
  for (const PlayerId id : wanted.players) players.push_back(id.number);
  for (const PlayerNumber player : players) {
    reader_.expect_player(player);
    reader_.expect_games_of(player);
  }

  std::set<GameNumber> games;
  for (const GameId id : wanted.games) games.insert(id.number);
  for (const PlayerNumber player : with_games) games.merge(unfinished_games_of(player));
  for (const PlayerNumber player : players) games.merge(games_with_offers_of(player));
  expect(std::vector(games.begin(), games.end()), std::numeric_limits<std::size_t>::max());

  std::vector<TournamentNumber> tournaments;
  for (const TournamentId id : wanted.tournaments) reader_.expect_tournament_row(id.number);
  for (const TournamentId id : wanted.tournaments) {
    if (reader_.has_tournament(id)) tournaments.push_back(id.number);
  }
  reader_.expect_tournaments(tournaments);
  for (const TournamentListQuery& query : wanted.tournament_lists) reader_.expect_list(query);
}

void CurrentGames::walk_list(tables::ReadFailures& /*failures*/, const GameQuery& query,
                             const tables::VisitGame& visit) {
  postgres::walk_list(connection_, *this, query, visit);
}

ResultCounts CurrentGames::results_of(PlayerNumber player) {
  ResultCounts counts;
  if (changes_ && changes_->added_results().contains(player)) counts = changes_->added_results().at(player);
  for (const Row row :
       connection_.query("SELECT won, lost, drawn FROM player_results WHERE player = $1", player)) {
    counts = {counts.won + row.integer(0), counts.lost + row.integer(1), counts.drawn + row.integer(2)};
  }
  return counts;
}

}  // namespace inarow::postgres
