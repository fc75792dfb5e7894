#include "server/store/sqlite/variants.hpp"

#include "server/store/records/damaged.hpp"

namespace inarow::sqlite {

std::optional<std::int64_t> find_variant(Connection& connection, const stored::Variant& variant) {
  return connection.integer(
      "SELECT number FROM variants"
      " WHERE (row_count, col_count, k, rule, gravity, opening_rule) = (?, ?, ?, ?, ?, ?)",
      variant.rows, variant.cols, variant.k, variant.rule, variant.gravity, variant.opening_rule);
}

std::int64_t find_or_add_variant(Connection& connection, const stored::Variant& variant) {
  if (const auto number = find_variant(connection, variant)) return *number;
  connection.run(
      "INSERT INTO variants (row_count, col_count, k, rule, gravity, opening_rule) VALUES (?, ?, ?, ?, ?, ?)",
      variant.rows, variant.cols, variant.k, variant.rule, variant.gravity, variant.opening_rule);
  return connection.handle().getLastInsertRowid();
}

stored::Variant read_variant(Connection& connection, std::int64_t number) {
  Rows rows = connection.query(
      "SELECT row_count, col_count, k, rule, gravity, opening_rule FROM variants WHERE number = ?", number);
  if (!rows.next()) throw stored::Damaged("a stored variant is missing");
  return {rows.integer<int>(0), rows.integer<int>(1),  rows.integer<int>(2),
          rows.integer<int>(3), rows.integer<bool>(4), rows.integer<int>(5)};
}

}  // namespace inarow::sqlite
