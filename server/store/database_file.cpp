#include "server/store/database_file.hpp"

#include <SQLiteCpp/Backup.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sqlite3.h>
#include <sys/file.h>
#include <unistd.h>

#include <filesystem>
#include <system_error>

#include "server/store/changes.hpp"
#include "server/store/loads.hpp"
#include "server/store/schema.hpp"

namespace inarow {
namespace {

namespace fs = std::filesystem;

constexpr mode_t file_mode = 0640;
constexpr int patient_busy_timeout_ms = 3000;

std::string last_system_error() { return std::generic_category().message(errno); }

// A plain path even if it reads as one of SQLite's special names, such as ":memory:".
std::string plain(const std::string& path) { return fs::absolute(path).string(); }

// Puts the file's name before whatever goes wrong with it.
void about_file(const std::string& path, const std::function<void()>& work) {
  std::string cause;
  try {
    work();
    return;
  } catch (const SQLite::Exception& error) {
    switch (error.getErrorCode()) {
      case SQLITE_NOTADB: cause = "is not a database, or is corrupt"; break;
      case SQLITE_CORRUPT: cause = "is corrupt. Restore a backup"; break;
      case SQLITE_BUSY: cause = "is locked by another program"; break;
      default: cause = fmt::format("cannot be used: {}", error.what());
    }
  } catch (const std::exception& error) {
    cause = error.what();
  }
  throw std::runtime_error(fmt::format("{} {}", path, cause));
}

void set_checkpoint_on_close(Database& database, bool on) {
  sqlite3_db_config(database.connection().getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, on ? 0 : 1, nullptr);
}

// Reads the first row of each table. A full check would make starting as slow as the history is long.
void sound_out_tables(Database& database) {
  for (Rows tables = database.query("SELECT name FROM sqlite_schema WHERE type = 'table'"); tables.next();) {
    database.run_script(fmt::format(R"(SELECT * FROM "{}" LIMIT 1)", tables.bytes(0)));
  }
}

// Checking a small file whole costs a few milliseconds at most.
void check_if_small(Database& database) {
  constexpr int small_pages = 4096;
  if (database.integer("PRAGMA page_count") > small_pages) return;
  Rows verdict = database.query("PRAGMA quick_check(1)");
  if (verdict.next() && verdict.bytes(0) != "ok") throw SQLite::Exception("quick_check", SQLITE_CORRUPT);
}

}  // namespace

DatabaseFile::Claim::~Claim() {
  if (descriptor >= 0) close(descriptor);
}

DatabaseFile::DatabaseFile(const std::string& path) {
  about_file(path, [&] {
    claim(path);
    open(plain(path));
  });
}

DatabaseFile::~DatabaseFile() = default;

void DatabaseFile::claim(const std::string& path) {
  claim_.descriptor = ::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, file_mode);
  if (claim_.descriptor < 0) throw std::runtime_error("cannot be opened: " + last_system_error());
  if (flock(claim_.descriptor, LOCK_EX | LOCK_NB) != 0) {
    throw std::runtime_error("is in use by another inarow server. Stop it, or choose another --db");
  }
  // SQLite takes a file of one byte for an empty database, and would overwrite it.
  if (fs::file_size(path) == 1) throw std::runtime_error("is not a database, or is corrupt");
}

void DatabaseFile::open(const std::string& path) {
  const bool has_wal = fs::exists(path + "-wal");
  writer_ = std::make_unique<Database>(path, SQLite::OPEN_READWRITE);
  Database& database = *writer_;
  // Until the file is accepted, closing it must not fold a WAL that was already there into it.
  set_checkpoint_on_close(database, !has_wal);
  checked_version(database);
  sound_out_tables(database);
  check_if_small(database);

  database.run_script(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA temp_store = MEMORY;"
      "PRAGMA secure_delete = OFF; PRAGMA journal_size_limit = 67108864");
  migrate(database);
  database.write([&] {
    try {
      file_journal(database);
      recovered_ = recover(database);
    } catch (const SQLite::Exception&) {
      throw;
    } catch (const std::exception& damage) {
      throw std::runtime_error(fmt::format("is corrupt: {}. Restore a backup", damage.what()));
    }
  });
  set_checkpoint_on_close(database, true);

  // Opened and used now, so that it needs no descriptor later, when there may be none.
  reader_ = std::make_unique<Database>(path, SQLite::OPEN_READONLY);
  reader_->run_script("PRAGMA temp_store = MEMORY; SELECT 1 FROM players LIMIT 1");
}

void back_up(const std::string& source, const std::string& destination) {
  if (!fs::exists(source)) throw std::runtime_error(source + " does not exist");
  if (fs::exists(destination)) throw std::runtime_error(destination + " already exists. Choose a new name");
  std::optional<Database> original;
  about_file(source, [&] {
    original.emplace(plain(source), SQLite::OPEN_READONLY);
    original->connection().setBusyTimeout(patient_busy_timeout_ms);
    if (checked_version(*original) == 0) throw std::runtime_error("is empty");
  });

  const std::string partial = plain(fmt::format("{}.{}.partial", destination, getpid()));
  about_file(destination, [&] {
    try {
      {
        SQLite::Database copy(partial, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
        fs::permissions(partial, fs::status(source).permissions());
        // In one step, since a stepped backup starts again at every write.
        if (SQLite::Backup(copy, original->connection()).executeStep() != SQLITE_DONE) {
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

}  // namespace inarow
