#include "server/store/sqlite/backup.hpp"

#include <SQLiteCpp/Backup.h>
#include <sqlite3.h>

#include <filesystem>
#include <fstream>

#include "server/store/sqlite/file_errors.hpp"
#include "server/store/sqlite/partial_file.hpp"
#include "server/store/sqlite/schema.hpp"

namespace inarow::sqlite {
namespace {

namespace fs = std::filesystem;

constexpr int patient_busy_timeout_ms = 3000;

void copy_pages(Connection& original, const fs::path& path) {
  // Nobody else opens the copy, and a failure discards it, so it needs neither locks nor a journal.
  SQLite::Database copy(path.string(), SQLite::OPEN_READWRITE, 0, "unix-none");
  copy.exec("PRAGMA journal_mode = OFF");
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

}  // namespace

void back_up(const std::string& source, const std::string& destination) {
  if (!fs::exists(source)) throw std::runtime_error(source + " does not exist");
  // An absolute path, since SQLite gives some relative ones, such as ":memory:", a meaning of its own.
  std::optional<Connection> original;
  about_file(source, [&] {
    original.emplace(fs::absolute(source).string(), SQLite::OPEN_READONLY);
    original->handle().setBusyTimeout(patient_busy_timeout_ms);
    if (checked_version(*original) == 0) throw std::runtime_error("is empty");
  });

  about_file(destination, [&] {
    PartialFile copy(destination);
    copy_pages(*original, copy.path());
    turn_off_wal(copy.path());
    copy.finish(fs::status(source).permissions());
  });
}

}  // namespace inarow::sqlite
