#include "server/store/sqlite/database_file.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <filesystem>

#include "server/store/sqlite/schema.hpp"
#include "server/store/sqlite/version_1/upgrade.hpp"

namespace inarow::sqlite {
namespace {

namespace fs = std::filesystem;

// Reads the first row of each table. A full check would make starting as slow as the history is long.
void read_first_rows(Connection& connection) {
  for (Rows tables = connection.query("SELECT name FROM sqlite_schema WHERE type = 'table'");
       tables.next();) {
    connection.run_script(fmt::format(R"(SELECT * FROM "{}" LIMIT 1)", tables.bytes(0)));
  }
}

void check_if_small(Connection& connection) {
  if (!is_checked_at_start(connection)) return;
  Rows rows = connection.query("PRAGMA quick_check(1)");
  if (!rows.next() || rows.bytes(0) == "ok") return;
  // The check also lists a page that the disk would not give it.
  const auto says = [&](std::string_view words) {
    return rows.bytes(0).find(words) != std::string_view::npos;
  };
  const int code =
      says("unable to get the page") || says("failed to get page") ? SQLITE_IOERR : SQLITE_CORRUPT;
  throw SQLite::Exception(sqlite3_errstr(code), code);
}

}  // namespace

// Checking a small file whole costs a few milliseconds at most.
bool is_checked_at_start(Connection& connection) {
  constexpr int small_pages = 4096;
  return connection.integer("PRAGMA page_count") <= small_pages;
}

// SQLite gives some relative paths, such as ":memory:", a meaning of its own, and keeps the WAL beside the
// target of a link.
DatabaseFile::DatabaseFile(const std::string& path)
    : lock_(path), path_(fs::canonical(path).string()), writer_(path_, SQLite::OPEN_READWRITE) {
  // SQLite takes a file of one byte for an empty database, and would overwrite it.
  if (fs::file_size(path_) == 1) throw std::runtime_error("is not a database, or is corrupt");
  writer_.set_checkpoint_on_close(!fs::exists(path_ + "-wal"));
  const int version = checked_version(writer_);
  read_first_rows(writer_);
  check_if_small(writer_);

  version_1::remove_unfinished_upgrade(path_);
  writer_.run_script("PRAGMA synchronous = FULL");
  if (version == 1) version_1::upgrade(writer_, path_);
  writer_.run_script(
      "PRAGMA journal_mode = WAL; PRAGMA temp_store = MEMORY; PRAGMA secure_delete = ON;"
      "PRAGMA journal_size_limit = 67108864");
}

void DatabaseFile::accept() {
  writer_.set_checkpoint_on_close(true);
  // Opened and used now, so that it needs no descriptor later, when there may be none.
  reader_.emplace(path_, SQLite::OPEN_READONLY);
  reader_->run_script("PRAGMA temp_store = MEMORY; SELECT 1 FROM counters");
}

}  // namespace inarow::sqlite
