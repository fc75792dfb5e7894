#include "server/store/tables/read_failures.hpp"

#include <fmt/core.h>

#include "server/store/records/damaged.hpp"

namespace inarow::tables {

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
    if (!is_lasting(error)) throw;
    report(fmt::format("{} number {}", kind, number), error);
    return false;
  }
}

bool ReadFailures::is_lasting(const std::exception& error) const {
  return dynamic_cast<const stored::Damaged*>(&error) != nullptr;
}

}  // namespace inarow::tables
