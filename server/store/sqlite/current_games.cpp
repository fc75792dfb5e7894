#include "server/store/sqlite/current_games.hpp"

#include <algorithm>

#include "server/store/records/encoding.hpp"
#include "server/store/records/from_records.hpp"
#include "server/store/sqlite/forfeits.hpp"
#include "server/store/sqlite/journal.hpp"
#include "server/store/sqlite/tournament_names.hpp"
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
      if (changes_columns(entry)) changes_->apply(GameNumber{game}, entry);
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
  const std::string bytes = read_log_bytes(connection_, row);
  std::span<const stored::GameEntry> latest;
  if (const auto found = entries_.find(row.id.number); found != entries_.end()) latest = found->second;

  GameLog log;
  log.reserve(std::min<std::size_t>(row.events, bytes.size()) + latest.size());
  bool opening_left_out = false;
  const auto append = [&](const stored::GameEntry& entry) {
    stored::append_event(log, entry);
    if (log.size() == 1) opening_left_out = std::get<stored::Created>(entry.record).opening_left_out;
  };
  stored::for_each_game_entry(bytes, append);
  // Sequence numbers cannot show that the last events are missing.
  if (std::ssize(log) != row.events) throw stored::Damaged("a stored game has lost or gained events");
  std::ranges::for_each(latest, append);
  if (log.empty()) throw stored::Damaged("a stored game has lost its beginning");
  if (opening_left_out) restore_opening(std::get<event::Created>(log.front()));
  restore_names(connection_, std::get<event::Created>(log.front()));
  return log;
}

std::optional<GameLog> CurrentGames::find_log(GameId id) {
  const auto found = row(id.number);
  if (!found) return find_forfeited_log(connection_, id);
  if (found->id != id) return std::nullopt;
  return log(*found);
}

void CurrentGames::restore_opening(event::Created& created) {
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
