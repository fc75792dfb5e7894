#include "server/store/sqlite/game_lists.hpp"

#include <algorithm>
#include <limits>

#include "server/store/records/to_records.hpp"
#include "server/store/sqlite/chain_gaps.hpp"
#include "server/store/sqlite/counters.hpp"
#include "server/store/sqlite/variants.hpp"

namespace inarow::sqlite {
namespace {

constexpr std::int64_t newest = std::numeric_limits<std::int64_t>::max();

// Each of these selects games' numbers, newest first.

Rows unfinished_games_of(Connection& connection, PlayerNumber player, GameNumber from) {
  return connection.query(
      "SELECT number FROM games INDEXED BY games_unfinished_as_x WHERE status < 2 AND x = ?1 AND number <= ?2"
      " UNION ALL "
      "SELECT number FROM games INDEXED BY games_unfinished_as_o WHERE status < 2 AND o = ?1 AND number <= ?2"
      " ORDER BY 1 DESC",
      player, from);
}

Rows playing_games(Connection& connection, GameNumber from) {
  return connection.query(
      "SELECT number FROM games INDEXED BY games_playing WHERE status = 1 AND number <= ? ORDER BY 1 DESC",
      from);
}

Rows games_of_variant(Connection& connection, std::int64_t variant, bool only_over, GameNumber from) {
  if (only_over) {
    return connection.query(
        "SELECT number FROM games INDEXED BY games_over_by_variant"
        " WHERE status = 2 AND listed AND variant = ? AND number <= ? ORDER BY 1 DESC",
        variant, from);
  }
  return connection.query(
      "SELECT number FROM games INDEXED BY games_playing WHERE status = 1 AND number <= ?2 UNION ALL "
      "SELECT number FROM games INDEXED BY games_over_by_variant"
      " WHERE status = 2 AND listed AND variant = ?1 AND number <= ?2 ORDER BY 1 DESC",
      variant, from);
}

Rows all_games(Connection& connection, bool only_over, GameNumber from) {
  return connection.query(
      "SELECT number FROM games NOT INDEXED WHERE listed AND (NOT ? OR status = 2) AND number <= ?"
      " ORDER BY 1 DESC",
      only_over, from);
}

Rows games_by_end(Connection& connection, std::optional<std::int64_t> variant, std::int64_t from) {
  if (variant) {
    return connection.query(
        "SELECT number FROM games INDEXED BY games_by_variant_and_end"
        " WHERE status = 2 AND listed AND variant = ? AND end_order <= ? ORDER BY end_order DESC",
        variant, from);
  }
  return connection.query(
      "SELECT number FROM games INDEXED BY games_by_end"
      " WHERE status = 2 AND listed AND end_order <= ? ORDER BY end_order DESC",
      from);
}

class Walk {
 public:
  // `variant` is the query's, by number.
  Walk(CurrentGames& games, tables::ReadFailures& failures, const GameQuery& query,
       std::optional<std::int64_t> variant, const tables::VisitGame& visit)
      : games_(games), failures_(failures), query_(query), variant_(variant), visit_(visit) {}

  // A chain stops at a game that is not the player's, as a made-up cursor may name, or cannot be read.
  void along_chain(PlayerNumber player) {
    const bool by_end = query_.order == GameOrder::ended;
    std::optional<GameNumber> next = query_.cursor;
    if (!next) {
      const LatestGames latest = games_.latest_games(player);
      next = by_end ? latest.ended : latest.started;
    }
    while (next) {
      const auto row = readable_row(*next);
      if (!row) {
        next = game_after_gap(games_.connection(), player, query_.order, *next);
        continue;
      }
      if ((by_end && row->status != Status::over) || !row->has_player(player)) return;
      if (!visit(*next, row)) return;
      const Seat& seat = row->seats.x.player == player ? row->seats.x : row->seats.o;
      next = by_end ? seat.ended_before : seat.started_before;
    }
  }

  // The games that the journal ends are the newest.
  void by_end() {
    std::int64_t from = newest;
    if (query_.cursor) {
      const auto row = games_.row(*query_.cursor);
      if (!row || !row->end_order) return;
      from = *row->end_order;
    }
    std::map<std::int64_t, GameNumber, std::greater<>> latest;
    for (const auto& [number, game] : games_.changed()) {
      const auto& order = game.row.end_order;
      if (order && order <= from && game.stored_status != Status::over && matches(game.row))
        latest[*order] = number;
    }
    for (const auto& [order, number] : latest) {
      if (!visit(number)) return;
    }
    for (Rows rows = games_by_end(games_.connection(), variant_, from); rows.next();) {
      if (!visit(rows.integer<GameNumber>(0))) return;
    }
  }

  void by_start() {
    Connection& connection = games_.connection();
    from_ = query_.cursor.value_or(GameNumber{newest});
    for (const auto& [number, game] : games_.changed()) {
      if (number <= from_ && matches(game.row)) changed_.push_back(number);
    }
    if (query_.player) return merge(unfinished_games_of(connection, query_.player->number, from_));
    if (query_.status == Status::playing) return merge(playing_games(connection, from_));
    const bool only_over = query_.status == Status::over;
    if (variant_) return merge(games_of_variant(connection, *variant_, only_over, from_));
    through_table(only_over);
  }

 private:
  [[nodiscard]] bool matches(const GameRow& row) const { return tables::is_in_list(row, query_, variant_); }

  std::optional<GameRow> readable_row(GameNumber number) {
    std::optional<GameRow> row;
    failures_.unless_damaged("game", value_of(number), [&] { row = games_.row(number); });
    return row;
  }

  bool visit(GameNumber number) { return visit(number, readable_row(number)); }

  bool visit(GameNumber number, const std::optional<GameRow>& row) {
    return visit_(number, row && matches(*row) ? &*row : nullptr);
  }

  // Visits the games of `changed_` that are newer than `number`, and then that one.
  bool visit_down_to(GameNumber number) {
    for (; !changed_.empty() && changed_.back() >= number; changed_.pop_back()) {
      if (changed_.back() != number && !visit(changed_.back())) return false;
    }
    if (number <= GameNumber{0}) return false;
    from_ = GameNumber{value_of(number) - 1};
    return visit(number);
  }

  void merge(Rows stored) {
    while (stored.next()) {
      if (!visit_down_to(stored.integer<GameNumber>(0))) return;
    }
    visit_down_to(GameNumber{0});
  }

  // A damaged page of the table ends a scan, so it is crossed one number at a time.
  void through_table(bool only_over) {
    Connection& connection = games_.connection();
    from_ = std::min(from_, read_counters(connection).last_game);
    const auto scan = [&] { merge(all_games(connection, only_over, from_)); };
    while (!failures_.unless_damaged("a page near game", value_of(from_), scan)) {
      if (!visit_down_to(from_)) return;
    }
  }

  CurrentGames& games_;
  tables::ReadFailures& failures_;
  const GameQuery& query_;
  std::optional<std::int64_t> variant_;
  const tables::VisitGame& visit_;

  // What a walk by start has yet to visit: the highest stored number, and the journal's games, oldest first.
  GameNumber from_{};
  std::vector<GameNumber> changed_;
};

}  // namespace

void walk_list(CurrentGames& games, tables::ReadFailures& failures, const GameQuery& query,
               const tables::VisitGame& visit) {
  const auto variant =
      query.variant ? find_variant(games.connection(), stored::to_record(*query.variant)) : std::nullopt;
  if (query.variant && !variant) return;
  const bool only_playing = query.status == Status::playing;
  const bool by_end = query.order == GameOrder::ended;
  if (only_playing && by_end) return;

  Walk walk(games, failures, query, variant, visit);
  if (query.player && !only_playing) return walk.along_chain(query.player->number);
  if (by_end) return walk.by_end();
  walk.by_start();
}

}  // namespace inarow::sqlite
