#include "server/store/postgres/game_lists.hpp"

#include <fmt/core.h>

#include <limits>

#include "server/store/postgres/game_rows.hpp"
#include "server/store/records/to_records.hpp"
#include "server/store/tables/game_queries.hpp"

namespace inarow::postgres {
namespace {

constexpr std::int64_t highest_key = std::numeric_limits<std::int64_t>::max();
constexpr int most_rows_a_query = 2000;

// One index's games from the key $1 down, at most $2 of them, without their logs. $3 is a player or a
// variant.
std::string scan(std::string_view key, std::string_view condition) {
  return fmt::format(
      "(SELECT {0}, ''::bytea, {1} AS key, $3::bigint AS subject FROM games WHERE {2} AND {1} <= $1"
      " ORDER BY {1} DESC LIMIT $2)",
      game_columns, key, condition);
}

std::string merge_scans(const std::string& as_x, const std::string& as_o) {
  return fmt::format("{} UNION ALL {} ORDER BY key DESC LIMIT $2", as_x, as_o);
}

const std::string& statement_for(const GameQuery& query) {
  static const std::string all = scan("number", "listed");
  static const std::string playing = scan("number", "status = 1");
  static const std::string of_variant = scan("number", "listed AND variant = $3");
  static const std::string ended = scan("end_order", "status = 2 AND listed");
  static const std::string ended_of_variant = scan("end_order", "status = 2 AND listed AND variant = $3");
  static const std::string of_player =
      merge_scans(scan("x_start_order", "x = $3"), scan("o_start_order", "o = $3"));
  static const std::string unfinished_of_player =
      merge_scans(scan("number", "status < 2 AND x = $3"), scan("number", "status < 2 AND o = $3"));
  static const std::string ended_of_player =
      merge_scans(scan("end_order", "status = 2 AND listed AND x = $3"),
                  scan("end_order", "status = 2 AND listed AND o = $3"));

  if (query.order == GameOrder::ended)
    return query.player ? ended_of_player : query.variant ? ended_of_variant : ended;
  if (query.status == Status::playing) return query.player ? unfinished_of_player : playing;
  return query.player ? of_player : query.variant ? of_variant : all;
}

bool goes_by_number(const GameQuery& query) {
  return query.order == GameOrder::started && (!query.player || query.status == Status::playing);
}

// What the list is sorted by. Nothing for a game that has no place in that order.
std::optional<std::int64_t> key_of(const tables::GameRow& row, const GameQuery& query) {
  if (goes_by_number(query)) return value_of(row.id.number);
  if (query.player && !row.has_player(query.player->number)) return std::nullopt;
  if (query.order == GameOrder::ended) return row.end_order;
  return row.seats[row.seats.x.player == query.player->number ? Side::x : Side::o].start_order;
}

std::optional<std::int64_t> first_key(tables::CurrentGames& games, const GameQuery& query) {
  if (!query.cursor) return highest_key;
  if (goes_by_number(query)) return value_of(*query.cursor);
  const auto row = games.row(*query.cursor);
  return row ? key_of(*row, query) : std::nullopt;
}

struct Candidate {
  GameNumber game{};
  bool is_in_list = false;
};

using Candidates = std::map<std::int64_t, Candidate, std::greater<>>;  // by key

// Returns whether to go on.
bool visit_candidates(tables::CurrentGames& games, const Candidates& candidates, int limit,
                      const tables::VisitGame& visit) {
  std::vector<GameNumber> listed;
  for (const auto& [key, candidate] : candidates) {
    if (candidate.is_in_list && std::ssize(listed) <= limit) listed.push_back(candidate.game);
  }
  games.expect(listed, tables::max_moves_a_page);
  return std::ranges::all_of(candidates, [&](const auto& entry) {
    const auto row = entry.second.is_in_list ? games.row(entry.second.game) : std::nullopt;
    return visit(entry.second.game, row ? &*row : nullptr);
  });
}

}  // namespace

void walk_list(Connection& connection, tables::CurrentGames& games, const GameQuery& query,
               const tables::VisitGame& visit) {
  if (query.status == Status::playing && query.order == GameOrder::ended) return;
  const auto variant =
      query.variant ? games.reader().variant_number(stored::to_record(*query.variant)) : std::nullopt;
  if (query.variant && !variant) return;
  const auto subject = query.player ? std::optional(value_of(query.player->number)) : variant;

  // One more than the page holds tells whether there is a next. If a filter passes few, it asks for more.
  int limit = std::clamp(query.limit, 1, most_rows_a_query) + 1;
  for (auto from = first_key(games, query); from; limit = std::min(limit * 8, most_rows_a_query)) {
    const Table rows = connection.query(statement_for(query).c_str(), *from, limit, subject);
    Candidates candidates;
    std::int64_t lowest = highest_key;
    for (const Row each : rows) {
      const tables::GameRow row = game_in(each);
      lowest = key_of(row, query).value();
      if (!games.changed().contains(row.id.number))
        candidates[lowest] = {row.id.number, tables::is_in_list(row, query, variant)};
    }
    const bool is_last = rows.size() < limit;
    for (const auto& [number, game] : games.changed()) {
      const auto key = tables::is_in_list(game.row, query, variant) ? key_of(game.row, query) : std::nullopt;
      if (key && key <= from && (is_last || key >= lowest)) candidates[*key] = {number, true};
    }
    if (!visit_candidates(games, candidates, query.limit, visit) || is_last) return;
    from = lowest - 1;
  }
}

}  // namespace inarow::postgres
