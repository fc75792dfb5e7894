// Lays PostgreSQL's journal over its games' rows, and works out what reading some games will need.
#pragma once

#include "server/store/postgres/row_changes.hpp"
#include "server/store/tables/current_games.hpp"

namespace inarow::postgres {

// It serves one generation of a connection, since the next may reach a server that has lost commits.
class CurrentGames final : public tables::CurrentGames {
 public:
  explicit CurrentGames(Connection& connection) : connection_(connection), reader_(connection) {}

  Reader& reader() override { return reader_; }
  void catch_up() override;
  // For the leader, which alone writes, and has caught up.
  void read(const std::function<void()>& work) override { work(); }
  void expect(std::span<const GameNumber> games, std::size_t max_events) override;
  void walk_list(tables::ReadFailures& failures, const GameQuery& query,
                 const tables::VisitGame& visit) override;
  ResultCounts results_of(PlayerNumber player) override;

  // Says what a `tables::Loader` is about to read.
  void expect(const Wanted& wanted);

 private:
  void forget_journal();
  void expect_origin(const tables::GameRow& row);
  void expect_forfeits(const std::vector<GameNumber>& games);

  Connection& connection_;
  Reader reader_;
  // Places in the journal.
  std::int64_t compacted_ = 0;
  std::int64_t last_read_ = 0;
  std::optional<RowChanges> changes_;
};

}  // namespace inarow::postgres
