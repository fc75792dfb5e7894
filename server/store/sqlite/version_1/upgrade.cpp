#include "server/store/sqlite/version_1/upgrade.hpp"

#include <SQLiteCpp/Backup.h>
#include <sqlite3.h>

#include <filesystem>

#include "server/store/sqlite/current_games.hpp"
#include "server/store/sqlite/file_errors.hpp"
#include "server/store/sqlite/schema.hpp"
#include "server/store/sqlite/version_1/copy_games.hpp"
#include "server/store/sqlite/version_1/copy_players.hpp"
#include "server/store/sqlite/version_1/copy_tournaments.hpp"
#include "server/store/sqlite/version_1/progress.hpp"
#include "server/store/tables/loads.hpp"

namespace inarow::sqlite::version_1 {
namespace {

namespace fs = std::filesystem;

std::string scratch_path(const std::string& path) { return path + "-upgrade"; }

void copy_database(Connection& from, Connection& to) {
  copy_players(from, to);
  copy_ratings(from, to);
  copy_games(from, to);
  copy_tournaments(from, to);
}

void build(Connection& old, Connection& fresh) {
  // The file is thrown away after any failure, so it needs no journal and no syncing.
  fresh.run_script(fmt::format(
      "PRAGMA page_size = {}; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA secure_delete = ON",
      old.integer("PRAGMA page_size").value()));
  fresh.write([&] { migrate(fresh); });
  old.read([&] { fresh.write([&] { copy_database(old, fresh); }); });
  // Throws if the server could not start from it.
  CurrentGames games(fresh);
  tables::load_unfinished(games);
}

void overwrite(Connection& old, Connection& fresh) {
  constexpr int pages_a_step = 100;
  // With the WAL of a crash folded in, closing may delete the one that a failure here leaves.
  old.run_script("PRAGMA wal_checkpoint(TRUNCATE); PRAGMA journal_mode = WAL");
  old.set_checkpoint_on_close(true);

  Progress progress("saving", fresh.integer("PRAGMA page_count").value());
  SQLite::Backup backup(old.handle(), fresh.handle());
  for (int status = SQLITE_OK; status != SQLITE_DONE; progress.advance(pages_a_step)) {
    status = backup.executeStep(pages_a_step);
    if (status != SQLITE_OK && status != SQLITE_DONE) throw SQLite::Exception("backup", status);
  }
}

void build_and_overwrite(Connection& old, const std::string& path) {
  Connection fresh(scratch_path(path), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
  fs::permissions(scratch_path(path), fs::perms::owner_read | fs::perms::owner_write);
  build(old, fresh);
  overwrite(old, fresh);
}

}  // namespace

void upgrade(Connection& connection, const std::string& path) {
  const std::int64_t bytes =
      connection.integer("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").value();
  spdlog::info("upgrading {} from version 1", path);
  try {
    build_and_overwrite(connection, path);
  } catch (const SQLite::Exception& error) {
    remove_unfinished_upgrade(path);
    const int code = primary_code(error);
    if (code != SQLITE_FULL && code != SQLITE_IOERR && code != SQLITE_CANTOPEN) throw;
    constexpr std::int64_t megabyte = 1'000'000;
    // The new version, at up to twice the size, is in the scratch file and the WAL at once.
    constexpr std::int64_t room_needed = 4;
    throw std::runtime_error(
        fmt::format("could not be upgraded, and has lost nothing: {}. The upgrade must be able to write "
                    "about {} MB in its "
                    "folder. Make room, and start again",
                    sqlite3_errstr(code), room_needed * bytes / megabyte + 1));
  } catch (...) {
    remove_unfinished_upgrade(path);
    throw;
  }
  remove_unfinished_upgrade(path);
  // Should this fail, the new version is safe in the WAL, and a later checkpoint does the work.
  connection.handle().tryExec("PRAGMA wal_checkpoint(TRUNCATE)");
  spdlog::info("upgraded {}", path);
}

void remove_unfinished_upgrade(const std::string& path) {
  std::error_code ignored;
  fs::remove(scratch_path(path), ignored);
}

}  // namespace inarow::sqlite::version_1
