#include "server/store/sqlite/current_games.hpp"

#include "server/store/sqlite/game_lists.hpp"
#include "server/store/sqlite/journal.hpp"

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
  forget_entries();
  changes_.reset();
}

void CurrentGames::read_new_batches() {
  if (!changes_) changes_.emplace(reader_);
  for (auto& [batch, entries] : read_journal(connection_, next_batch_)) {
    add_entries(*changes_, std::move(entries));
    next_batch_ = batch + 1;
  }
}

void CurrentGames::read(const std::function<void()>& work) {
  connection_.read([&] {
    catch_up();
    work();
  });
}

void CurrentGames::walk_list(tables::ReadFailures& failures, const GameQuery& query,
                             const tables::VisitGame& visit) {
  sqlite::walk_list(*this, failures, query, visit);
}

LatestGames CurrentGames::latest_games(PlayerNumber player) {
  return changes_ ? changes_->latest_games(player) : read_latest_games(connection_, player);
}

}  // namespace inarow::sqlite
