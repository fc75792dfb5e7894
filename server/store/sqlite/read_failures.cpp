#include "server/store/sqlite/read_failures.hpp"

#include <fmt/core.h>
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

void ReadFailures::report(std::string_view subject, const std::exception& error) {
  note(error);
  log_.report(fmt::format("{} cannot be read: {}", subject, error.what()));
}

bool ReadFailures::unless_damaged(std::string_view kind, std::int64_t number,
                                  const std::function<void()>& read) {
  try {
    read();
    return true;
  } catch (const std::exception& error) {
    if (!is_damage(error)) throw;
    report(fmt::format("{} number {}", kind, number), error);
    return false;
  }
}

void ReadFailures::note(const std::exception& error) {
  if (is_corruption(error)) met_corruption_ = true;
}

}  // namespace inarow::sqlite
