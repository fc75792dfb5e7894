// The journal's changes to games' rows, with the order of starts and what they add to players' results.
#pragma once

#include "server/store/postgres/reader.hpp"
#include "server/store/tables/row_changes.hpp"

namespace inarow::postgres {

class RowChanges final : public tables::RowChanges {
 public:
  RowChanges(Reader& reader, std::int64_t last_start_order)
      : tables::RowChanges(reader), rows_(reader), last_start_order_(last_start_order) {}

  // Tells the reader what applying them will read.
  void expect(const std::vector<stored::JournalEntry>& entries, bool with_moves);

  [[nodiscard]] std::int64_t last_start_order() const { return last_start_order_; }
  [[nodiscard]] const std::map<PlayerNumber, ResultCounts>& added_results() const { return added_results_; }

 private:
  std::int64_t number_of(const stored::Variant& variant) override;
  void add_started(tables::GameRow& row) override;
  void add_ended(tables::GameRow& row) override;

  Reader& rows_;
  std::int64_t last_start_order_;
  std::map<PlayerNumber, ResultCounts> added_results_;
};

}  // namespace inarow::postgres
