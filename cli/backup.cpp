#include <CLI/CLI.hpp>
#include <memory>
#include <stdexcept>

#include "cli/command.hpp"
#include "server/server.hpp"
#include "server/store/postgres/open.hpp"
#include "server/store/sqlite/backup.hpp"

namespace inarow::cli {

Command add_backup(CLI::App& app) {
  const auto source = std::make_shared<std::string>(ServerOptions().database);
  const auto destination = std::make_shared<std::string>();
  CLI::App* flags = app.add_subcommand(
      "backup", "Copy an SQLite database and check the copy, even while a server is using it");
  flags->add_option("--db", *source, "The database to copy")->envname("INAROW_DB")->capture_default_str();
  flags->add_option("DEST", *destination, "The copy, which must not exist yet")->required();
  return {
      flags, [source, destination] {
        if (postgres::is_url(*source)) {
          throw std::runtime_error(
              "backup is for SQLite files. Back up PostgreSQL with pg_dump, which is safe while servers run");
        }
        if (postgres::is_url(*destination))
          throw std::runtime_error("a backup is a file. `inarow copy` moves data to PostgreSQL");
        sqlite::back_up(*source, *destination);
        return 0;
      }};
}

}  // namespace inarow::cli
