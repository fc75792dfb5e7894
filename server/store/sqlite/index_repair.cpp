#include "server/store/sqlite/index_repair.hpp"

#include <spdlog/spdlog.h>
#include <sqlite3.h>

#include <utility>
#include <vector>

#include "server/store/sqlite/database_file.hpp"
#include "server/store/sqlite/read_failures.hpp"

namespace inarow::sqlite {
namespace {

constexpr const char* beyond_repair =
    "the file is corrupt, and not only in an index. Stop the server, keep a copy of the file and its -wal, "
    "and restore a backup";

bool meets_corruption(const std::function<void()>& work) {
  try {
    work();
    return false;
  } catch (const std::exception& error) {
    if (!is_corruption(error)) throw;
    return true;
  }
}

std::vector<std::string> unreadable_indexes(Connection& connection) {
  std::vector<std::string> names;
  // A partial index can be read only under its own condition.
  Rows indexes = connection.query(
      "SELECT name, tbl_name, iif(instr(sql, 'WHERE'), substr(sql, instr(sql, 'WHERE')), 'WHERE 1')"
      " FROM sqlite_schema WHERE type = 'index'");
  while (indexes.next()) {
    const std::string scan = fmt::format(R"(SELECT count(*) FROM "{}" INDEXED BY "{}" {})", indexes.bytes(1),
                                         indexes.bytes(0), indexes.bytes(2));
    if (meets_corruption([&] { connection.run_script(scan); })) names.emplace_back(indexes.bytes(0));
  }
  return names;
}

// REINDEX and DROP INDEX read the old pages in order to free them, and fail. So the index is first given
// the root of an empty one, and its old pages stay unused until a VACUUM.
void rebuild(Connection& connection, const std::vector<std::string>& indexes) {
  for (const std::string& index : indexes) {
    try {
      connection.run_script(fmt::format(R"sql(
        CREATE INDEX empty_index ON counters (last_game) WHERE 0;
        PRAGMA writable_schema = ON;
        UPDATE sqlite_schema SET rootpage = (SELECT rootpage FROM sqlite_schema WHERE name = 'empty_index')
          WHERE name = '{0}';
        DELETE FROM sqlite_schema WHERE name = 'empty_index';
        PRAGMA writable_schema = RESET;
        REINDEX "{0}";)sql",
                                        index));
    } catch (...) {
      connection.handle().tryExec("PRAGMA writable_schema = RESET");
      throw;
    }
  }
}

void finish_repair(Connection& connection, const std::vector<std::string>& indexes) {
  for (const std::string& index : indexes) {
    spdlog::warn("the index {} was damaged, and has been rebuilt with nothing lost. Check the disk", index);
  }
  // That check would take the unused pages for damage.
  if (is_checked_at_start(connection)) connection.handle().tryExec("VACUUM");
}

// Returns false if `work` still meets corruption.
bool write_on_new_indexes(Connection& connection, const std::function<void()>& work) {
  const std::vector<std::string> unreadable = unreadable_indexes(connection);
  const auto works_after = [&](const char* script) {
    return !meets_corruption([&] {
      connection.write([&] {
        rebuild(connection, unreadable);
        connection.run_script(script);
        work();
      });
    });
  };
  if (unreadable.empty() || !works_after("")) {
    // An index may read well and yet disagree with its table.
    if (!works_after("REINDEX")) return false;
    spdlog::warn("an index was damaged, and all have been rebuilt with nothing lost. Check the disk");
  }
  finish_repair(connection, unreadable);
  return true;
}

}  // namespace

void IndexRepair::write(Connection& connection, const std::function<void()>& work) {
  const bool is_corrupt = meets_corruption([&] { connection.write(work); });
  failed_for_write_ = is_corrupt && (failed_for_write_ || !write_on_new_indexes(connection, work));
  if (failed_for_write_) throw SQLite::Exception(beyond_repair, SQLITE_CORRUPT);
  if (is_corrupt) has_just_repaired_ = true;
}

void IndexRepair::repair_after_read(Connection& connection) {
  if (failed_for_read_) return;
  try {
    const std::vector<std::string> unreadable = unreadable_indexes(connection);
    if (std::exchange(has_just_repaired_, false) && unreadable.empty()) return;
    failed_for_read_ = unreadable.empty() ||
                       meets_corruption([&] { connection.write([&] { rebuild(connection, unreadable); }); });
    if (failed_for_read_) {
      spdlog::error("a table is corrupt. Play goes on without what it held there, which only a backup has");
    } else {
      finish_repair(connection, unreadable);
      has_just_repaired_ = true;
    }
  } catch (const std::exception& error) {
    failed_for_read_ = true;
    spdlog::error("the indexes could not be repaired: {}. Mend that, and restart the server", error.what());
  }
}

}  // namespace inarow::sqlite
