#include "server/store/sqlite/read_failures.hpp"

#include <sqlite3.h>

#include "server/store/records/damaged.hpp"
#include "server/store/sqlite/file_errors.hpp"

namespace inarow::sqlite {

bool is_corruption(const std::exception& error) {
  const auto* from_sqlite = dynamic_cast<const SQLite::Exception*>(&error);
  return from_sqlite != nullptr && primary_code(*from_sqlite) == SQLITE_CORRUPT;
}

bool is_damage(const std::exception& error) {
  return is_corruption(error) || dynamic_cast<const stored::Damaged*>(&error) != nullptr;
}

void ReadFailures::note(const std::exception& error) {
  if (is_corruption(error)) met_corruption_ = true;
}

}  // namespace inarow::sqlite
