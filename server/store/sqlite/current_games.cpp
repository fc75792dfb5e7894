#include "server/store/sqlite/current_games.hpp"

#include "server/store/records/from_records.hpp"
#include "server/store/sqlite/forfeits.hpp"
#include "server/store/sqlite/journal.hpp"
#include "server/store/sqlite/tournaments.hpp"

namespace inarow::sqlite {

void CurrentGames::catch_up() {
  // Compaction empties the journal, and batches' numbers rise, so a new first batch means new rows.
  const auto first_batch = first_journal_batch(connection_);
  if (first_batch != first_batch_) forget_journal();
  if (!first_batch) return;
  try {
    first_batch_ = first_batch;
    read_new_batches();
  } catch (...) {
    forget_journal();
    throw;
  }
}

void CurrentGames::forget_journal() {
  first_batch_.reset();
  next_batch_ = 0;
  entries_.clear();
  changes_.reset();
}

void CurrentGames::read_new_batches() {
  if (!changes_) changes_.emplace(connection_);
  for (auto& [batch, entries] : read_journal(connection_, next_batch_)) {
    for (auto& [game, entry] : entries) {
      if (changes_status(entry)) changes_->apply(GameNumber{game}, entry);
      entries_[GameNumber{game}].push_back(std::move(entry));
    }
    next_batch_ = batch + 1;
  }
}

std::optional<GameRow> CurrentGames::row(GameNumber game) {
  const auto found = changed().find(game);
  return found == changed().end() ? read_game_row(connection_, game) : found->second.row;
}

LatestGames CurrentGames::latest_games(PlayerNumber player) {
  return changes_ ? changes_->latest_games(player) : read_latest_games(connection_, player);
}

const std::map<GameNumber, ChangedGame>& CurrentGames::changed() const {
  static const std::map<GameNumber, ChangedGame> none;
  return changes_ ? changes_->games() : none;
}

GameLog CurrentGames::log(const GameRow& row) {
  std::vector<stored::GameEntry> entries = read_game_entries(connection_, row);
  if (const auto latest = entries_.find(row.id.number); latest != entries_.end()) {
    entries.insert(entries.end(), latest->second.begin(), latest->second.end());
  }
  GameLog log = stored::to_log(entries);
  restore_opening(std::get<stored::Created>(entries.front().record), std::get<event::Created>(log.front()));
  return log;
}

std::optional<GameLog> CurrentGames::find_log(GameId id) {
  const auto found = row(id.number);
  if (!found) return find_forfeited_log(connection_, id);
  if (found->id != id) return std::nullopt;
  return log(*found);
}

void CurrentGames::restore_opening(const stored::Created& record, event::Created& created) {
  if (!record.opening_left_out) return;
  if (!created.tournament) throw stored::Damaged("a stored game has lost its tournament");
  if (!announcement_ || announcement_->id != created.tournament) {
    announcement_ = read_announcement(connection_, created.tournament->number);
  }
  const auto& openings = announcement_->openings;
  const int index = created.opening_index.value_or(-1);
  if (index < 0 || index >= std::ssize(openings)) throw stored::Damaged("a stored game has lost its opening");
  created.opening = openings[index];
}

}  // namespace inarow::sqlite
