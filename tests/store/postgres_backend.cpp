// The `Backend` on PostgreSQL, as the leader of a database of its own.
#include "server/store/postgres/current_games.hpp"
#include "server/store/postgres/open.hpp"
#include "tests/store/backend.hpp"
#include "tests/store/scratch_postgres.hpp"

namespace inarow::testing {
namespace {

class PostgresBackend final : public Backend {
 public:
  PostgresBackend() {
    // Its reads would be counted as steps, and it would change the plans at a moment of its own choosing.
    run_script(
        "DO $$ DECLARE name text; BEGIN FOR name IN SELECT relname FROM pg_stat_user_tables LOOP"
        " EXECUTE format('ALTER TABLE %I SET (autovacuum_enabled = false)', name); END LOOP; END $$");
  }

  Database& database() override { return *leader_; }
  std::unique_ptr<tables::CurrentGames> compacted_games() override {
    return std::make_unique<postgres::CurrentGames>(scratch_.connection());
  }
  void compact_as_after_crash() override { leader_->compact(); }

  void run_script(const std::string& sql) override { scratch_.run_script(sql); }
  std::int64_t integer(const char* sql) override { return scratch_.integer(sql); }
  [[nodiscard]] std::string nonsense() const override { return R"('\xFF')"; }

  // The error comes last, when all else has been written.
  void set_disk_full(bool full) override {
    run_script(
        full ? "CREATE FUNCTION fill() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';"
               "CREATE TRIGGER fill AFTER UPDATE ON lease EXECUTE FUNCTION fill()"
             : "DROP FUNCTION fill CASCADE");
  }

  std::int64_t steps_of(const std::function<void()>& work) override {
    scratch_.end_connections_of_nodes();
    run_script("VACUUM (INDEX_CLEANUP ON) games, journal, ratings, lease, counters");
    const auto rows_read = [&] {
      return count(
          "SELECT ((SELECT sum(seq_tup_read) FROM pg_stat_user_tables)"
          " + (SELECT sum(idx_tup_read) FROM pg_stat_user_indexes))::bigint");
    };
    const std::int64_t before = rows_read();
    work();
    return rows_read() - before;
  }

  std::int64_t rows_written() override {
    return count("SELECT sum(n_tup_ins + n_tup_upd + n_tup_del)::bigint FROM pg_stat_user_tables");
  }

 private:
  // A connection reports its counts at the latest when it ends.
  std::int64_t count(const char* sql) {
    scratch_.end_connections_of_nodes();
    return integer(sql);
  }

  ScratchPostgres scratch_;
  std::unique_ptr<SharedDatabase> shared_ = postgres::open(scratch_.url(), 1);
  std::unique_ptr<Database> leader_ = shared_->open_to_lead(shared_->lease().take().value());
};

}  // namespace

std::unique_ptr<Backend> make_postgres_backend() { return std::make_unique<PostgresBackend>(); }

}  // namespace inarow::testing
