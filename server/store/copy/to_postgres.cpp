// The copy from SQLite to PostgreSQL.
#include <fmt/core.h>

#include <filesystem>

#include "server/play/players/player_card.hpp"
#include "server/store/copy/plan.hpp"
#include "server/store/copy/start_orders.hpp"
#include "server/store/sqlite/compaction.hpp"
#include "server/store/sqlite/file_lock.hpp"
#include "server/store/sqlite/schema.hpp"

namespace inarow::copy {
namespace {

namespace fs = std::filesystem;

void add_json_row(postgres::JsonRows& rows, const SQLite::Statement& source) {
  rows.begin_row();
  for (int index = 0; index < source.getColumnCount(); ++index) {
    const SQLite::Column value = source.getColumn(index);
    const std::string_view name = value.getName();
    if (value.isInteger()) {
      rows.set(name, value.getInt64());
    } else if (value.isFloat()) {
      rows.set(name, value.getDouble());
    } else if (value.isText()) {
      rows.set(name, value.getString());
    } else if (value.isBlob()) {
      rows.set(name, postgres::Bytes{value.getString()});
    }
  }
}

class Upload {
 public:
  Upload(sqlite::Connection& from, postgres::Connection& to, const Progress& progress)
      : from_(from), to_(to), progress_(progress) {}

  void copy_all() {
    to_.run_script("DELETE FROM players; DELETE FROM counters");
    for (const Table& table : plain_tables()) copy_table(table, table.name);
    copy_table({"counters", fmt::format("id, {}", shared_counters)}, "(SELECT 1 AS id, * FROM counters)");
    copy_table({"player_results", "player, won, lost, drawn"}, "latest_games");
    number_starts(from_, progress_);
    copy_table({"games", fmt::format("{}, x_start_order, o_start_order", shared_game_columns)},
               "(SELECT *, (SELECT start_order FROM start_orders WHERE game = number AND player = x) AS "
               "x_start_order,"
               " (SELECT start_order FROM start_orders WHERE game = number AND player = o) AS o_start_order "
               "FROM games)");
  }

 private:
  void copy_table(const Table& table, std::string_view source) {
    constexpr std::size_t bytes_a_statement = 1 << 20;
    const std::string insert =
        fmt::format("INSERT INTO {0} ({1}) SELECT {1} FROM jsonb_populate_recordset(NULL::{0}, $1)",
                    table.name, table.columns);
    const std::int64_t total =
        from_.handle().execAndGet(fmt::format("SELECT count(*) FROM {}", source)).getInt64();
    SQLite::Statement select(from_.handle(), fmt::format("SELECT {} FROM {}", table.columns, source));
    for (std::int64_t done = 0;;) {
      progress_(table.name, done, total);
      postgres::JsonRows rows;
      for (; rows.bytes() < bytes_a_statement && !select.isDone() && select.executeStep(); ++done)
        add_json_row(rows, select);
      if (rows.empty()) return;
      to_.query_once(insert, rows);
    }
  }

  sqlite::Connection& from_;
  postgres::Connection& to_;
  const Progress& progress_;
};

// A server that has only been started has stored nothing but its built-in opponents.
void refuse_data(postgres::Connection& connection) {
  std::vector<PlayerNumber> built_in;
  for (const Level level : levels) built_in.push_back(number_of(level));
  const postgres::Table found = connection.query(
      "SELECT FROM players WHERE number <> ALL ($1) UNION ALL SELECT FROM banned_addresses"
      " UNION ALL SELECT FROM journal UNION ALL SELECT FROM counters WHERE last_game + last_tournament > 0 "
      "LIMIT 1",
      built_in);
  if (found.size() > 0)
    throw postgres::Failure("it already holds a server's data. Copy to an empty database");
}

void refuse_unreadable(sqlite::Connection& connection) {
  const int version = sqlite::checked_version(connection);
  if (version == 0) throw std::runtime_error("is empty");
  if (version == 1)
    throw std::runtime_error("is of version 1. Run `inarow serve` on it once, which upgrades it");
}

}  // namespace

void to_postgres(const std::string& path, const std::string& url, const Progress& progress) {
  const postgres::Url destination(url);
  about_both(path, destination, [&] {
    if (!fs::exists(path)) throw std::runtime_error("does not exist");
    const sqlite::FileLock lock(path, "Stop it first");
    const std::string file = fs::canonical(path);
    sqlite::Connection from(file, SQLite::OPEN_READWRITE);
    from.set_checkpoint_on_close(!fs::exists(file + "-wal"));
    refuse_unreadable(from);

    postgres::Connection to(destination, {.name = "inarow copy"});
    const auto copy_all = [&](int /*version*/) {
      refuse_data(to);
      // That is rolled back, so an older program can still open the file.
      from.read([&] {
        sqlite::migrate(from);
        sqlite::compact_journal(from, sqlite::read_journal(from));
        Upload(from, to, progress).copy_all();
      });
    };
    hold_postgres(to, copy_all, "COMMIT");
  });
}

}  // namespace inarow::copy
