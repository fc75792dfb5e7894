// The numbers by which games and ratings name their variant.
#pragma once

#include "server/store/records/records.hpp"
#include "server/store/sqlite/connection.hpp"

namespace inarow::sqlite {

// Nothing if no game or rating ever had this variant.
std::optional<std::int64_t> find_variant(Connection& connection, const stored::Variant& variant);
// Gives a new variant its number.
std::int64_t find_or_add_variant(Connection& connection, const stored::Variant& variant);
stored::Variant read_variant(Connection& connection, std::int64_t number);

}  // namespace inarow::sqlite
