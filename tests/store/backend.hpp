// An empty database of the kind that this run tests, and ways to reach behind its interface.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "server/store/database.hpp"
#include "server/store/tables/current_games.hpp"

namespace inarow::testing {

// Whether INAROW_TEST_POSTGRES is set, to the URL of a throwaway server's superuser. Otherwise it is SQLite.
bool on_postgres();

class Backend {
 public:
  virtual ~Backend() = default;

  virtual Database& database() = 0;
  // Below the check that a log replays. It has not caught up with the journal.
  virtual std::unique_ptr<tables::CurrentGames> compacted_games() = 0;
  // From the journal's bytes, and from nothing in memory.
  virtual void compact_as_after_crash() = 0;

  virtual void run_script(const std::string& sql) = 0;
  // `sql` must be a literal.
  virtual std::int64_t integer(const char* sql) = 0;
  // An SQL value that no record decodes from.
  [[nodiscard]] virtual std::string nonsense() const = 0;
  virtual void set_disk_full(bool full) = 0;

  // A cost that no load on the machine can change: SQLite's virtual-machine steps, or the rows and index
  // entries that PostgreSQL reads.
  virtual std::int64_t steps_of(const std::function<void()>& work) = 0;
  virtual std::int64_t rows_written() = 0;
};

std::unique_ptr<Backend> make_sqlite_backend();
std::unique_ptr<Backend> make_postgres_backend();

inline std::unique_ptr<Backend> make_backend() {
  return on_postgres() ? make_postgres_backend() : make_sqlite_backend();
}

}  // namespace inarow::testing
