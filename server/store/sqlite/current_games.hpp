// Lays SQLite's journal over its games' rows.
#pragma once

#include "server/store/sqlite/row_changes.hpp"
#include "server/store/tables/current_games.hpp"

namespace inarow::sqlite {

class CurrentGames final : public tables::CurrentGames {
 public:
  explicit CurrentGames(Connection& connection) : connection_(connection), reader_(connection) {}

  Reader& reader() override { return reader_; }
  void catch_up() override;
  void read(const std::function<void()>& work) override;
  void walk_list(tables::ReadFailures& failures, const GameQuery& query,
                 const tables::VisitGame& visit) override;
  ResultCounts results_of(PlayerNumber player) override { return latest_games(player).results; }

  [[nodiscard]] Connection& connection() const { return connection_; }
  LatestGames latest_games(PlayerNumber player);

 private:
  void forget_journal();
  void read_new_batches();

  Connection& connection_;
  Reader reader_;
  std::optional<std::int64_t> first_batch_;
  std::int64_t next_batch_ = 0;
  std::optional<RowChanges> changes_;
};

}  // namespace inarow::sqlite
