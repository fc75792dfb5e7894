#include "server/store/copy/plan.hpp"

#include "server/store/sqlite/file_errors.hpp"

namespace inarow::copy {

std::span<const Table> plain_tables() {
  static constexpr Table all[]{
      {"players", "number, secret, token_sha256, name, bot, takes_challenges, name_locked, banned, erased"},
      {"variants", "number, row_count, col_count, k, rule, gravity, opening_rule"},
      {"ratings", "player, variant, bot, rating, deviation, volatility, games, rated_at"},
      {"banned_addresses", "range"},
      {"tournaments", "number, secret, name, finished_at"},
      {"tournament_events", "tournament, sequence, entry"},
      {"tournament_players", "player, tournament, name"},
      {"rosters", "tournament, line, name, code"},
      {"forfeits", "first_game, games, secret, tournament, sequence"},
      {"log_parts", "game, part, log"},
      {"damaged_version_1_logs", "kind, number, part, bytes"}};
  return all;
}

void hold_postgres(postgres::Connection& connection, const std::function<void(int)>& work,
                   const std::string& end) {
  // Counting or sorting a large table is one statement, or one gap between two.
  constexpr std::chrono::hours longest_step(1);
  const auto hold = [&] {
    const int version = postgres::set_up(connection);
    if (!postgres::shut_out_nodes(connection))
      throw postgres::Failure("an inarow server is using it. Stop every node first");
    connection.allow(longest_step);
    work(version);
  };
  connection.call([&] { connection.transact("BEGIN", hold, end); });
}

void about_both(const std::string& path, const postgres::Url& url, const std::function<void()>& work) {
  std::exception_ptr from_postgres;
  sqlite::about_file(path, [&] {
    try {
      work();
    } catch (const postgres::Failure&) {
      from_postgres = std::current_exception();
    }
  });
  if (from_postgres) postgres::about_database(url, [&] { std::rethrow_exception(from_postgres); });
}

}  // namespace inarow::copy
