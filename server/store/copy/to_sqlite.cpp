// The copy from PostgreSQL to SQLite.
#include <fmt/core.h>

#include <algorithm>

#include "server/play/ports/history.hpp"
#include "server/store/copy/copy.hpp"
#include "server/store/copy/plan.hpp"
#include "server/store/sqlite/compaction.hpp"
#include "server/store/sqlite/partial_file.hpp"
#include "server/store/sqlite/schema.hpp"

namespace inarow::copy {
namespace {

namespace fs = std::filesystem;

// SQL for the player's latest game in one of their two lists, of those whose key is below `bound`.
std::string latest_game(std::string_view player, GameOrder order, std::string_view bound) {
  const auto in_seat = [&](std::string_view seat) {
    const bool by_end = order == GameOrder::ended;
    return fmt::format(
        "(SELECT number, {0} AS key FROM games WHERE {1} = {2} AND {0} < {3}{4} ORDER BY key DESC LIMIT 1)",
        by_end ? "end_order" : fmt::format("{}_start_order", seat), seat, player, bound,
        by_end ? " AND status = 2 AND listed" : "");
  };
  return fmt::format("(SELECT number FROM ({} UNION ALL {}) AS both_seats ORDER BY key DESC LIMIT 1)",
                     in_seat("x"), in_seat("o"));
}

std::string links_of(std::string_view seat) {
  const std::string player = fmt::format("this.{}", seat);
  return fmt::format("{}, CASE WHEN listed THEN {} END",
                     latest_game(player, GameOrder::started, player + "_start_order"),
                     latest_game(player, GameOrder::ended, "this.end_order"));
}

void bind_row(SQLite::Statement& insert, const postgres::Row& row) {
  using Type = postgres::Row::Type;
  for (int column = 0; column < insert.getBindParameterCount(); ++column) {
    const int index = column + 1;
    switch (row.type(column)) {
      case Type::null: insert.bind(index); break;
      case Type::integer: insert.bind(index, row.integer(column)); break;
      case Type::real: insert.bind(index, row.real(column)); break;
      case Type::text: insert.bind(index, row.string(column)); break;
      case Type::bytes:
        insert.bind(index, row.bytes(column).data(), static_cast<int>(row.bytes(column).size()));
        break;
    }
  }
}

class Download {
 public:
  Download(postgres::Connection& from, sqlite::Connection& to, const Progress& progress)
      : from_(from), to_(to), progress_(progress) {}

  void copy_all() {
    to_.run_script("DELETE FROM players; DELETE FROM counters");
    for (const Table& table : plain_tables()) copy_table(table, table.columns, table.name);
    copy_table({"counters", shared_counters}, shared_counters, "counters");
    copy_table({"journal", "batch, entries"}, "place, entries", "journal");

    constexpr std::string_view no_bound = "9223372036854775807";
    copy_table({"latest_games", "player, started, ended, won, lost, drawn"},
               fmt::format("number, {}, {}, coalesce(won, 0), coalesce(lost, 0), coalesce(drawn, 0)",
                           latest_game("this.number", GameOrder::started, no_bound),
                           latest_game("this.number", GameOrder::ended, no_bound)),
               "players AS this LEFT JOIN player_results ON player = number");
    to_.run_script("DELETE FROM latest_games WHERE started IS NULL AND won + lost + drawn = 0");
    copy_table({"games", fmt::format("{}, x_started_before, x_ended_before, o_started_before, o_ended_before",
                                     shared_game_columns)},
               fmt::format("{}, {}, {}", shared_game_columns, links_of("x"), links_of("o")), "games AS this");
  }

 private:
  // `values` are those of the table's columns, in `source`.
  void copy_table(const Table& table, std::string_view values, std::string_view source) {
    std::string places = "?";
    for (auto commas = std::ranges::count(table.columns, ','); commas > 0; --commas) places += ", ?";
    SQLite::Statement insert(
        to_.handle(), fmt::format("INSERT INTO {} ({}) VALUES ({})", table.name, table.columns, places));
    const std::int64_t total =
        from_.query_once(fmt::format("SELECT count(*) FROM {}", source)).first().integer(0);
    from_.run_script(
        fmt::format("DECLARE copied NO SCROLL CURSOR FOR SELECT {} FROM {} ORDER BY 1", values, source));
    for (std::int64_t done = 0;;) {
      progress_(table.name, done, total);
      const postgres::Table rows = from_.query_once("FETCH 500 FROM copied");
      if (rows.size() == 0) break;
      for (const postgres::Row row : rows) {
        bind_row(insert, row);
        insert.exec();
        insert.reset();
      }
      done += rows.size();
    }
    from_.run_script("CLOSE copied");
  }

  postgres::Connection& from_;
  sqlite::Connection& to_;
  const Progress& progress_;
};

void fill_file(postgres::Connection& from, const fs::path& path, const Progress& progress) {
  sqlite::Connection to(path, SQLite::OPEN_READWRITE);
  // A failure discards the file, and success syncs it.
  to.run_script("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN");
  sqlite::migrate(to);
  Download(from, to, progress).copy_all();
  sqlite::compact_journal(to, sqlite::read_journal(to));
  to.run_script("COMMIT");
}

}  // namespace

void to_sqlite(const std::string& url, const std::string& path, const Progress& progress) {
  const postgres::Url source(url);
  about_both(path, source, [&] {
    sqlite::PartialFile file(path);
    sqlite::refuse_stray_wal(path);
    postgres::Connection from(source, {.name = "inarow copy"});
    const auto copy_all = [&](int version) {
      if (version == 0) throw postgres::Failure("it is empty");
      fill_file(from, file.path(), progress);
    };
    // Rolling back undoes any change of schema, so an older program can still use it.
    hold_postgres(from, copy_all, "ROLLBACK");
    file.finish(fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read);
  });
}

}  // namespace inarow::copy
