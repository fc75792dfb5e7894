#include "server/store/postgres/result.hpp"

#include <libpq-fe.h>

#include <bit>

#include "server/store/records/damaged.hpp"

namespace inarow::postgres {

Row::Type Row::type(int column) const {
  // These never change, and only the server's headers name them.
  constexpr Oid bytea = 17;
  constexpr Oid text = 25;
  constexpr Oid float8 = 701;
  if (is_null(column)) return Type::null;
  switch (PQftype(result_, column)) {
    case bytea: return Type::bytes;
    case text: return Type::text;
    case float8: return Type::real;
    default: return Type::integer;
  }
}

bool Row::is_null(int column) const { return PQgetisnull(result_, index_, column) != 0; }

double Row::real(int column) const { return std::bit_cast<double>(signed_bits(column)); }

std::string_view Row::bytes(int column) const {
  return {PQgetvalue(result_, index_, column),
          static_cast<std::size_t>(PQgetlength(result_, index_, column))};
}

// Big-endian, and of any width.
std::int64_t Row::signed_bits(int column) const {
  const std::string_view value = bytes(column);
  const bool is_negative = !value.empty() && static_cast<unsigned char>(value.front()) >= 0x80;
  std::uint64_t bits = is_negative ? ~std::uint64_t{0} : 0;
  for (const char byte : value) bits = bits << 8 | static_cast<unsigned char>(byte);
  return static_cast<std::int64_t>(bits);
}

Table::Table(pg_result* result) : result_(result, PQclear) {}

int Table::size() const { return PQntuples(handle()); }

Row Table::first() const {
  if (size() == 0) throw stored::Damaged("a table has lost its only row");
  return *begin();
}

}  // namespace inarow::postgres
