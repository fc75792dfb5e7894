#include "server/store/database.hpp"

#include <sqlite3.h>

namespace inarow {
namespace {

// A lock held for longer than this is an outage, and players are told so.
constexpr int busy_timeout_ms = 250;

}  // namespace

std::string_view Rows::bytes(int column) {
  const SQLite::Column value = statement_.getColumn(column);
  const auto* data = static_cast<const char*>(value.getBlob());
  return {data, static_cast<std::size_t>(value.getBytes())};
}

Database::Database(const std::string& path, int flags)
    : connection_(path, flags | SQLite::OPEN_NOMUTEX, busy_timeout_ms) {}

SQLite::Statement& Database::prepared(const char* sql) {
  return statements_.try_emplace(sql, connection_, sql).first->second;
}

void Database::transact(const char* begin, const std::function<void()>& work) {
  run(begin);
  try {
    work();
    run("COMMIT");
  } catch (...) {
    // A full disk may already have rolled it back.
    if (sqlite3_get_autocommit(connection_.getHandle()) == 0) connection_.tryExec("ROLLBACK");
    throw;
  }
}

}  // namespace inarow
