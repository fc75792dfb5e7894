#include "server/store/sqlite/backup.hpp"

#include <SQLiteCpp/Backup.h>
#include <sqlite3.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "server/store/sqlite/database_file.hpp"
#include "server/store/sqlite/file_errors.hpp"
#include "server/store/sqlite/partial_file.hpp"
#include "server/store/sqlite/schema.hpp"

namespace inarow::sqlite {
namespace {

namespace fs = std::filesystem;

constexpr int patient_busy_timeout_ms = 3000;

// Nobody else opens the copy, and a failure discards it, so it needs neither locks nor a journal.
SQLite::Database open_copy(const fs::path& path) {
  SQLite::Database copy(path.string(), SQLite::OPEN_READWRITE, 0, "unix-none");
  copy.exec("PRAGMA journal_mode = OFF");
  return copy;
}

void copy_pages(Connection& original, const fs::path& path) {
  SQLite::Database copy = open_copy(path);
  // In one step, since a stepped backup starts again at every write.
  if (SQLite::Backup(copy, original.handle()).executeStep() != SQLITE_DONE) {
    throw std::runtime_error("was not written: the database is locked");
  }
}

// Otherwise even reading the copy would make -wal and -shm files beside it. The pragma that does this makes
// those files itself, so the header's two format versions are written directly.
void turn_off_wal(const fs::path& path) {
  constexpr int format_versions_offset = 18;
  std::fstream file(path, std::ios::in | std::ios::out | std::ios::binary);
  if (!file.seekp(format_versions_offset).put(1).put(1).flush()) throw std::runtime_error("was not written");
}

enum class Condition { sound, has_unused_pages, corrupt };

// A repaired index leaves unused pages, which are no damage.
Condition check(const fs::path& path) try {
  const SQLite::Database copy = open_copy(path);
  // By default it stops at 100 findings, and unused pages could hide the rest.
  SQLite::Statement findings(copy, "PRAGMA integrity_check(2000000000)");
  Condition condition = Condition::sound;
  while (findings.executeStep()) {
    std::istringstream lines(findings.getColumn(0).getString());
    for (std::string line; std::getline(lines, line);) {
      if (line == "ok" || line == "*** in database main ***") continue;
      if (!line.ends_with(" never used")) return Condition::corrupt;
      condition = Condition::has_unused_pages;
    }
  }
  return condition;
} catch (const SQLite::Exception& error) {
  if (primary_code(error) != SQLITE_CORRUPT) throw;
  return Condition::corrupt;
}

}  // namespace

void back_up(const std::string& source, const std::string& destination) {
  if (!fs::exists(source)) throw std::runtime_error(source + " does not exist");
  // An absolute path, since SQLite gives some relative ones, such as ":memory:", a meaning of its own.
  std::optional<Connection> original;
  bool is_small = false;
  about_file(source, [&] {
    original.emplace(fs::absolute(source).string(), SQLite::OPEN_READONLY);
    original->handle().setBusyTimeout(patient_busy_timeout_ms);
    if (checked_version(*original) == 0) throw std::runtime_error("is empty");
    is_small = is_checked_at_start(*original);
  });

  Condition condition = Condition::sound;
  about_file(destination, [&] {
    PartialFile copy(destination);
    refuse_stray_wal(destination);
    copy_pages(*original, copy.path());
    turn_off_wal(copy.path());
    // The copy has the same pages, and checking it keeps no snapshot of the server's file open.
    condition = check(copy.path());
    if (condition == Condition::corrupt) return;
    // A server would refuse a small file for them.
    if (condition == Condition::has_unused_pages && is_small) open_copy(copy.path()).exec("VACUUM");
    // A server must be able to write what is restored from a read-only backup.
    copy.finish(fs::status(source).permissions() | fs::perms::owner_write);
  });
  if (condition == Condition::corrupt) {
    throw std::runtime_error(source + " is corrupt, so no copy was made. Keep your earlier backups");
  }
}

}  // namespace inarow::sqlite
