#include "server/store/postgres/set_up.hpp"

#include <fmt/core.h>

#include <thread>

#include "server/play/ports/lease.hpp"
#include "server/store/records/damaged.hpp"

namespace inarow::postgres {
namespace {

using namespace std::chrono_literals;

constexpr auto longest_wait_for_turn = 10s;
constexpr auto longest_migration = 24h;

bool comes_true_within(std::chrono::milliseconds time, const std::function<bool()>& is_true) {
  const auto deadline = std::chrono::steady_clock::now() + time;
  while (!is_true()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(50ms);
  }
  return true;
}

void take_turn(Connection& connection) {
  const Table schema =
      connection.query("SELECT oid::integer FROM pg_namespace WHERE nspname = current_schema()");
  if (schema.size() == 0) throw Failure("its search_path names no schema that this user may use");
  constexpr int lock_class = 0x696E726F;  // "inro"
  const auto lock = [&] {
    return connection.query("SELECT pg_try_advisory_xact_lock($1, $2)", lock_class, schema.first().integer(0))
        .first()
        .integer<bool>(0);
  };
  if (!comes_true_within(longest_wait_for_turn, lock)) {
    throw Failure("another inarow is upgrading or copying it. Try again when that has finished");
  }
}

int read_version(Connection& connection) {
  return connection.query("SELECT version FROM inarow").first().integer<int>(0);
}

// An extension's tables are no sign of another program.
int find_version(Connection& connection) {
  const Table tables = connection.query(
      "SELECT relname = 'inarow' AND EXISTS (SELECT FROM pg_attribute WHERE attrelid = c.oid AND attname = "
      "'cluster')"
      " AS is_ours, relname::text FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace"
      " WHERE nspname = current_schema() AND relkind IN ('r', 'p')"
      " AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = c.oid AND deptype = 'e') ORDER BY is_ours DESC, "
      "2 LIMIT 1");
  if (tables.size() == 0) return 0;
  if (!tables.first().integer<bool>(0)) {
    throw Failure(fmt::format(
        "it holds another program's tables, such as {:?}. Give inarow a database or schema of its own",
        tables.first().bytes(1)));
  }
  return read_version(connection);
}

void refuse_newer(int version, Scripts scripts) {
  if (version <= std::ssize(scripts)) return;
  throw Failure(
      fmt::format("it is from a newer inarow: its version is {}, and this one reads up to {}. Upgrade inarow",
                  version, scripts.size()));
}

// Otherwise the first sign would be an outage in the middle of a game.
void check_privileges(Connection& connection) {
  const Table lacking = connection.query(
      "SELECT privilege, relname::text FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace,"
      " unnest(ARRAY['SELECT', 'INSERT', 'UPDATE', 'DELETE']) AS privilege"
      " WHERE nspname = current_schema() AND relkind = 'r' AND NOT has_table_privilege(c.oid, privilege)"
      " AND relowner = (SELECT relowner FROM pg_class WHERE oid = 'inarow'::regclass) LIMIT 1");
  if (lacking.size() == 0) return;
  throw Failure(fmt::format("permission denied to {} on table {}. Connect as the tables' owner",
                            lacking.first().bytes(0), lacking.first().bytes(1)));
}

void make_way_for_migration(Connection& connection, int version) {
  if (!shut_out_nodes(connection)) {
    throw Failure(
        fmt::format("its tables must be upgraded from version {}, and an older inarow is still using them. "
                    "Stop every node first",
                    version));
  }
  // A node that was only paused or cut off must connect again, and will then wait to read the new version.
  connection.run_script(
      "LOCK TABLE inarow; UPDATE lease SET holder = NULL;"
      "SELECT pg_terminate_backend(pid) FROM nodes JOIN pg_stat_activity"
      " ON starts_with(application_name, 'inarow ' || node || ' ')"
      " WHERE datname = current_database() AND usename = session_user AND pid <> pg_backend_pid()");
  connection.allow(longest_migration);
}

}  // namespace

int set_up(Connection& connection, Scripts scripts) {
  take_turn(connection);
  const int version = find_version(connection);
  refuse_newer(version, scripts);
  if (version > 0) check_privileges(connection);
  if (version == std::ssize(scripts)) return version;
  if (version > 0) make_way_for_migration(connection, version);
  for (const std::string_view script : scripts.subspan(version)) connection.run_script(std::string(script));
  connection.query("UPDATE inarow SET version = $1", scripts.size());
  return version;
}

bool shut_out_nodes(Connection& connection) {
  const auto is_unused = [&] {
    return connection
               .query(
                   "SELECT FROM nodes WHERE alive_until > clock_timestamp()"
                   " UNION ALL SELECT FROM lease WHERE lease_until > clock_timestamp()")
               .size() == 0;
  };
  // A node that has just stopped counts as living for a while. Locking first would hold up one that does
  // live.
  if (!comes_true_within(Lease::length + 500ms, is_unused)) return false;
  connection.run_script("LOCK TABLE lease, nodes IN EXCLUSIVE MODE");
  return is_unused();
}

void check_version(Connection& connection, Scripts scripts) {
  const int version = read_version(connection);
  refuse_newer(version, scripts);
  if (version < std::ssize(scripts))
    throw Failure("its tables have gone back to an older version. Restart inarow");
}

void about_database(const Url& url, const std::function<void()>& work) {
  try {
    work();
  } catch (const stored::Damaged& damage) {
    throw std::runtime_error(
        fmt::format("{} is corrupt: {}. Restore a backup", url.description(), damage.what()));
  } catch (const Failure& failure) {
    throw std::runtime_error(fmt::format("{} cannot be used: {}", url.description(), failure.what()));
  }
}

}  // namespace inarow::postgres
