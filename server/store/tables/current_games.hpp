// Games as last committed: their rows with the journal laid over them, so that no read needs a compaction.
#pragma once

#include <set>
#include <span>
#include <unordered_map>

#include "server/store/tables/read_failures.hpp"
#include "server/store/tables/row_changes.hpp"

namespace inarow::tables {

// Is given the game's row if the list holds it and it can be read. Returns whether to go on.
using VisitGame = std::function<bool(GameNumber, const GameRow*)>;

// It keeps what it has decoded of the journal from one transaction to the next.
class CurrentGames {
 public:
  virtual ~CurrentGames() = default;

  [[nodiscard]] virtual Reader& reader() = 0;
  // Comes first in each transaction.
  virtual void catch_up() = 0;
  // Runs `work`, which sees the latest commit and no change meanwhile.
  virtual void read(const std::function<void()>& work) = 0;
  // Says that these games are about to be read with their players, until that many events have been.
  virtual void expect(std::span<const GameNumber> /*games*/, std::size_t /*max_events*/) {}

  // Visits the games of the query's list, in its order and from its cursor. It takes the shortest index or
  // chain that holds them all, and so may come across other games too.
  virtual void walk_list(ReadFailures& failures, const GameQuery& query, const VisitGame& visit) = 0;
  virtual ResultCounts results_of(PlayerNumber player) = 0;

  // Its log and `active_at` are as compaction left them, and all else is as it will leave it.
  std::optional<GameRow> row(GameNumber game);
  // The games whose columns the journal may change, so that the indexes don't yet show them as they are.
  [[nodiscard]] const std::map<GameNumber, ChangedGame>& changed() const;
  // As `Reader`'s.
  std::set<GameNumber> unfinished_games_of(PlayerNumber player);
  std::set<GameNumber> games_with_offers_of(PlayerNumber player);

  // Both give a log whole, or throw stored::Damaged. The second finds forfeits too.
  GameLog log(const GameRow& row);
  std::optional<GameLog> find_log(GameId id);

 protected:
  // Takes the journal's next entries. `changes` is the same until `forget_entries`, and lives until then.
  void add_entries(RowChanges& changes, std::vector<stored::JournalEntry> entries);
  void forget_entries();
  [[nodiscard]] std::span<const stored::GameEntry> journal_entries(GameNumber game) const;

 private:
  void restore_opening(event::Created& created);

  std::unordered_map<GameNumber, std::vector<stored::GameEntry>> entries_;
  const RowChanges* changes_ = nullptr;
  // The last that was read, since a tournament's games tend to be read together.
  std::optional<event::Announced> announcement_;
};

// Whether the query's list holds the game. `variant` is the query's, by number.
bool is_in_list(const GameRow& row, const GameQuery& query, std::optional<std::int64_t> variant);

}  // namespace inarow::tables
