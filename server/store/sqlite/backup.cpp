#include "server/store/sqlite/backup.hpp"

#include <SQLiteCpp/Backup.h>
#include <fmt/core.h>
#include <sqlite3.h>
#include <unistd.h>

#include <filesystem>

#include "server/store/sqlite/file_errors.hpp"
#include "server/store/sqlite/schema.hpp"

namespace inarow::sqlite {
namespace {

namespace fs = std::filesystem;

constexpr int patient_busy_timeout_ms = 3000;

}  // namespace

void back_up(const std::string& source, const std::string& destination) {
  if (!fs::exists(source)) throw std::runtime_error(source + " does not exist");
  if (fs::exists(destination)) throw std::runtime_error(destination + " already exists. Choose a new name");
  // Absolute paths, since SQLite gives some relative ones, such as ":memory:", a meaning of its own.
  std::optional<Connection> original;
  about_file(source, [&] {
    original.emplace(fs::absolute(source).string(), SQLite::OPEN_READONLY);
    original->handle().setBusyTimeout(patient_busy_timeout_ms);
    if (checked_version(*original) == 0) throw std::runtime_error("is empty");
  });

  const std::string partial = fs::absolute(fmt::format("{}.{}.partial", destination, getpid())).string();
  about_file(destination, [&] {
    try {
      {
        SQLite::Database copy(partial, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
        fs::permissions(partial, fs::status(source).permissions());
        // In one step, since a stepped backup starts again at every write.
        if (SQLite::Backup(copy, original->handle()).executeStep() != SQLITE_DONE) {
          throw std::runtime_error("was not written: the database is locked");
        }
        copy.exec("PRAGMA journal_mode = DELETE");
      }
      fs::rename(partial, destination);
    } catch (...) {
      std::error_code ignored;
      fs::remove(partial, ignored);
      throw;
    }
  });
}

}  // namespace inarow::sqlite
