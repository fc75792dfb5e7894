#include "server/store/sqlite/connection.hpp"

#include <sqlite3.h>

#include "server/store/sqlite/file_system.hpp"

namespace inarow::sqlite {
namespace {

// A lock held for longer than this is an outage, and players are told so.
constexpr int busy_timeout_ms = 250;

SQLite::Database open_handle(const std::string& path, int flags) {
  // Counting SQLite's memory takes a lock for every allocation, and nothing here reads the count.
  [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
  return {path, flags | SQLite::OPEN_NOMUTEX, busy_timeout_ms, file_system()};
}

}  // namespace

std::string_view Rows::bytes(int column) {
  const SQLite::Column value = statement_.getColumn(column);
  const auto* data = static_cast<const char*>(value.getBlob());
  // SQLite gives no address for an empty value, and would store a view with none as NULL.
  if (data == nullptr) return "";
  return {data, static_cast<std::size_t>(value.getBytes())};
}

Connection::Connection(const std::string& path, int flags) : handle_(open_handle(path, flags)) {}

SQLite::Statement& Connection::prepared(const char* sql) {
  return statements_.try_emplace(sql, handle_, sql).first->second;
}

void Connection::set_checkpoint_on_close(bool on) {
  sqlite3_db_config(handle_.getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, on ? 0 : 1, nullptr);
}

void Connection::transact(const char* begin, const std::function<void()>& work, const char* end) {
  try {
    run(begin);
    work();
    run(end);
  } catch (...) {
    // A full disk may already have rolled it back.
    if (sqlite3_get_autocommit(handle_.getHandle()) == 0) handle_.tryExec("ROLLBACK");
    throw;
  }
}

}  // namespace inarow::sqlite
