#include "server/store/sqlite/game_queries.hpp"

#include "server/play/players/player_card.hpp"
#include "server/play/rooms/move_times.hpp"
#include "server/play/rooms/room_state.hpp"
#include "server/store/replay.hpp"
#include "server/store/sqlite/game_lists.hpp"
#include "server/store/sqlite/players.hpp"

namespace inarow::sqlite {
namespace {

// A page of huge games ends early, so that the next query does not wait long.
constexpr std::size_t max_moves_a_page = 30'000;

message::State describe(Connection& connection, const GameLog& log) {
  const RoomState room = replay_stored<RoomState>(log);
  BySide<std::optional<message::PlayerCard>> cards;
  for (const Side side : sides) {
    if (const auto player = room.seat(side)) cards[side] = card_of(read_player(connection, *player));
  }
  return room.describe(std::move(cards));
}

GamePage find_page(CurrentGames& games, ReadFailures& failures, const GameQuery& query) {
  if (query.player && !player_exists(games.connection(), *query.player)) return {};
  GamePage page;
  std::size_t moves = 0;
  int examined = 0;
  walk_list(games, failures, query, [&](GameNumber number, const GameRow* match) {
    const bool is_full = std::ssize(page.games) == query.limit || moves > max_moves_a_page;
    if ((match != nullptr && is_full) || ++examined > GameQuery::max_games_examined) {
      page.next = number;
      return false;
    }
    if (match == nullptr) return true;
    failures.unless_damaged("game", value_of(number), [&] {
      moves += page.games.emplace_back(describe(games.connection(), games.log(*match))).moves.size();
    });
    return true;
  });
  return page;
}

}  // namespace

GamePage find_games(CurrentGames& games, ReadFailures& failures, const GameQuery& query) {
  games.catch_up();
  if (!query.game) return find_page(games, failures, query);
  const auto log = games.find_log(*query.game);
  if (!log) return {};
  GamePage page;
  page.games.emplace_back(describe(games.connection(), *log)).times_ms = move_times_ms(*log);
  return page;
}

}  // namespace inarow::sqlite
