#include "server/store/copy/copy.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <chrono>
#include <memory>

#include "cli/command.hpp"
#include "cli/database_name.hpp"
#include "server/store/postgres/open.hpp"

namespace inarow::cli {
namespace {

// A line for each table that has rows, and one every few seconds of a large one.
class CopyProgress {
 public:
  void operator()(std::string_view table, std::int64_t rows_done, std::int64_t rows) {
    const auto now = std::chrono::steady_clock::now();
    if (rows_done == 0) last_line_ = now;
    if (rows_done == 0 || (rows_done < rows && now - last_line_ < std::chrono::seconds(2))) return;
    last_line_ = now;
    fmt::print(stderr, "{}: {} of {}\n", table, rows_done, rows);
  }

 private:
  std::chrono::steady_clock::time_point last_line_;
};

void copy_between(const std::string& from, const std::string& to) {
  check_database_name(from, "FROM");
  check_database_name(to, "TO");
  if (postgres::is_url(from) == postgres::is_url(to)) {
    throw CLI::ValidationError(
        postgres::is_url(from)
            ? "FROM and TO are both PostgreSQL. Use pg_dump and pg_restore for that"
            : "one of FROM and TO must be a postgres:// URL. `inarow backup` copies a file");
  }
  if (postgres::is_url(to)) {
    copy::to_postgres(from, to, CopyProgress());
  } else {
    copy::to_sqlite(from, to, CopyProgress());
  }
  fmt::print("The copy is complete.\n");
}

}  // namespace

Command add_copy(CLI::App& app) {
  const auto from = std::make_shared<std::string>();
  const auto to = std::make_shared<std::string>();
  CLI::App* flags =
      app.add_subcommand("copy", "Copy a stopped server's data from SQLite to PostgreSQL, or back");
  flags->add_option("FROM", *from, "A database file or a postgres:// URL, which is left as it is")
      ->required();
  flags->add_option("TO", *to, "The URL of an empty database, or a file that does not exist yet")->required();
  return {flags, [from, to] {
            copy_between(*from, *to);
            return 0;
          }};
}

}  // namespace inarow::cli
