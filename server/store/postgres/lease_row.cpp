#include "server/store/postgres/lease_row.hpp"

namespace inarow::postgres {
namespace {

constexpr std::chrono::seconds lease_statement_timeout(1);
constexpr std::int64_t lease_seconds = Lease::length.count();

bool say_alive(Connection& connection, NodeId node, bool has_bus) {
  return connection
      .query(
          "WITH said AS (INSERT INTO nodes VALUES ($1, $2, clock_timestamp() + make_interval(secs => $3))"
          " ON CONFLICT (node) DO UPDATE SET has_bus = excluded.has_bus, alive_until = excluded.alive_until)"
          " SELECT EXISTS (SELECT FROM nodes WHERE node <> $1 AND has_bus AND alive_until > "
          "clock_timestamp())",
          node, has_bus, lease_seconds)
      .first()
      .integer<bool>(0);
}

// The old holder's may hold locks on any row. So may a connection of any node that stalled in a `take`.
void end_stale_connections(Connection& connection, std::optional<NodeId> holder) {
  connection.query(
      "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
      " WHERE datname = current_database() AND usename = session_user AND pid <> pg_backend_pid()"
      " AND starts_with(application_name, 'inarow ') AND application_name NOT LIKE '% reader'"
      " AND (starts_with(application_name, 'inarow ' || $1::bigint || ' ')"
      " OR (application_name LIKE '% lease' AND xact_start < clock_timestamp() - make_interval(secs => $2)"
      " AND pid IN (SELECT pid FROM pg_locks WHERE relation = 'lease'::regclass)))",
      holder, lease_seconds);
}

}  // namespace

LeaseRow::LeaseRow(const Node& node)
    : node_(node.id), connection_(node.url, {node.connection_name("lease"), lease_statement_timeout, [this] {
                                               greet_as_node(connection_);
                                             }}) {}

std::optional<Epoch> LeaseRow::take() {
  std::optional<Epoch> taken;
  connection_.call([&] { taken = try_to_take(); });
  return taken;
}

// While the lease is held, this is one read.
std::optional<Epoch> LeaseRow::try_to_take() {
  const Table seen =
      connection_.query("SELECT epoch, holder, lease_until <= clock_timestamp() FROM lease WHERE id = 1");
  const Epoch epoch = seen.first().integer(0);
  const auto holder = seen.first().integer_or_null(1);
  // Taking it again also confirms that with a write.
  const bool is_ours_unawares = holder == node_ && unanswered_ == epoch;
  if (!seen.first().integer<bool>(2) && !is_ours_unawares) return std::nullopt;

  end_stale_connections(connection_, holder);
  if (!is_ours_unawares) unanswered_ = epoch + 1;
  const Table taken = connection_.query(
      "UPDATE lease SET epoch = $1, last_batch = 0, holder = $2, lease_until = clock_timestamp() + "
      "make_interval(secs => $3)"
      " WHERE id = 1 AND epoch = $4 AND (lease_until <= clock_timestamp() OR ($5 AND holder = $2)) RETURNING "
      "epoch",
      unanswered_, node_, lease_seconds, epoch, is_ours_unawares);
  unanswered_.reset();
  return taken.size() == 0 ? std::nullopt : taken.first().integer_or_null(0);
}

bool LeaseRow::renew(Epoch epoch) {
  bool is_ours = false;
  connection_.call([&] {
    is_ours = connection_
                  .query(
                      "UPDATE lease SET lease_until = clock_timestamp() + make_interval(secs => $3)"
                      " WHERE id = 1 AND epoch = $1 AND holder = $2 RETURNING epoch",
                      epoch, node_, lease_seconds)
                  .size() == 1;
  });
  return is_ours;
}

void LeaseRow::give_up(Epoch epoch) {
  connection_.call([&] {
    // Once the row names no holder, the next could not tell whose writer to end.
    connection_.query(
        "WITH given AS (UPDATE lease SET holder = NULL, lease_until = '-infinity'"
        " WHERE id = 1 AND epoch = $1 AND holder = $2 RETURNING epoch)"
        " SELECT pg_terminate_backend(pid) FROM given JOIN pg_stat_activity"
        " ON application_name = 'inarow ' || $2 || ' writer ' || epoch WHERE datname = current_database()",
        epoch, node_);
  });
}

bool LeaseRow::check_in(bool has_bus) {
  bool another_has_bus = false;
  connection_.call([&] { another_has_bus = say_alive(connection_, node_, has_bus); });
  return another_has_bus;
}

void enrol(Connection& connection, NodeId node) {
  connection.query(
      "DELETE FROM nodes WHERE alive_until < clock_timestamp() - interval '1 minute' AND NOT EXISTS"
      " (SELECT FROM pg_stat_activity WHERE starts_with(application_name, 'inarow ' || node || ' '))");
  say_alive(connection, node, false);
}

}  // namespace inarow::postgres
