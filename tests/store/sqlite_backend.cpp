#include "tests/store/sqlite_backend.hpp"

#include <sqlite3.h>

#include "server/store/sqlite/compaction.hpp"

namespace inarow::testing {
namespace {

class SqliteBackend final : public Backend {
 public:
  Database& database() override { return database_; }
  std::unique_ptr<tables::CurrentGames> compacted_games() override {
    return std::make_unique<sqlite::CurrentGames>(connection_);
  }
  void compact_as_after_crash() override {
    sqlite::compact_journal(connection_, sqlite::read_journal(connection_));
  }

  void run_script(const std::string& sql) override { connection_.run_script(sql); }
  std::int64_t integer(const char* sql) override { return connection_.integer(sql).value(); }
  [[nodiscard]] std::string nonsense() const override { return "x'FF'"; }
  void set_disk_full(bool full) override {
    run_script(full ? "PRAGMA max_page_count = 1" : "PRAGMA max_page_count = 10000");
  }

  std::int64_t steps_of(const std::function<void()>& work) override {
    int steps = 0;
    sqlite3* handle = connection_.handle().getHandle();
    const auto count = [](void* counter) { return ++*static_cast<int*>(counter) * 0; };
    sqlite3_progress_handler(handle, 1, count, &steps);
    work();
    sqlite3_progress_handler(handle, 0, nullptr, nullptr);
    return steps;
  }

  std::int64_t rows_written() override { return connection_.handle().getTotalChanges(); }

 private:
  sqlite::MemoryDatabase database_;
  sqlite::Connection& connection_ = database_.writer();
};

}  // namespace

std::unique_ptr<Backend> make_sqlite_backend() { return std::make_unique<SqliteBackend>(); }

}  // namespace inarow::testing
