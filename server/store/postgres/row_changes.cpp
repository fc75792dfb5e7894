#include "server/store/postgres/row_changes.hpp"

namespace inarow::postgres {

void RowChanges::expect(const std::vector<stored::JournalEntry>& entries, bool with_moves) {
  const GameNumber last_known = counters().last_game;
  for (const auto& [number, entry] : entries) {
    if (const auto* created = std::get_if<stored::Created>(&entry.record)) {
      rows_.expect_variant(created->settings.variant);
    } else if (GameNumber{number} <= last_known && (with_moves || tables::changes_columns(entry)) &&
               !games().contains(GameNumber{number})) {
      rows_.expect_game(GameNumber{number});
    }
  }
}

std::int64_t RowChanges::number_of(const stored::Variant& variant) {
  const auto number = rows_.variant_number(variant);
  if (!number) throw stored::Damaged("a stored variant is missing");
  return *number;
}

void RowChanges::add_started(tables::GameRow& row) {
  row.seats.x.start_order = row.seats.o.start_order = ++last_start_order_;
}

void RowChanges::add_ended(tables::GameRow& row) {
  for (const Side side : sides)
    tables::count_result(added_results_[row.seats[side].player.value()], side, row.result.value());
}

}  // namespace inarow::postgres
