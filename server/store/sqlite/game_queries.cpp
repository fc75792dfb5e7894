#include "server/store/sqlite/game_queries.hpp"

#include <algorithm>

#include "server/play/players/player_card.hpp"
#include "server/play/rooms/move_times.hpp"
#include "server/play/rooms/room_state.hpp"
#include "server/store/replay.hpp"
#include "server/store/sqlite/game_lists.hpp"
#include "server/store/sqlite/players.hpp"
#include "server/store/sqlite/results.hpp"
#include "server/store/sqlite/tournaments.hpp"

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
  message::State state = room.describe(std::move(cards));
  if (const auto invited = room.invited()) state.invited = card_of(read_player(connection, *invited));
  return state;
}

message::State describe_with_times(Connection& connection, const GameLog& log) {
  message::State state = describe(connection, log);
  state.times_ms = move_times_ms(log);
  return state;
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

GamePage find_among(CurrentGames& games, ReadFailures& failures, const GameQuery& query) {
  GamePage page;
  std::size_t moves = 0;
  for (const GameId id : query.among) {
    if (moves > max_moves_a_page) break;
    failures.unless_damaged("game", value_of(id.number), [&] {
      const auto row = games.row(id.number);
      if (!row || row->id != id || (query.status && query.status != row->status)) return;
      moves += page.games.emplace_back(describe(games.connection(), games.log(*row))).moves.size();
    });
  }
  return page;
}

}  // namespace

GamePage find_games(CurrentGames& games, ReadFailures& failures, const GameQuery& query) {
  games.catch_up();
  if (!query.among.empty()) return find_among(games, failures, query);
  if (!query.game) return find_page(games, failures, query);
  const auto log = games.find_log(*query.game);
  if (!log) return {};
  GamePage page;
  page.games.push_back(describe_with_times(games.connection(), *log));
  return page;
}

ExportPage find_export(CurrentGames& games, ReadFailures& failures, TournamentId tournament,
                       std::int64_t after) {
  constexpr int most_games = 200;
  Connection& connection = games.connection();
  if (!tournament_exists(connection, tournament)) return {};
  games.catch_up();
  const Rules rules = read_announcement(connection, tournament.number).settings.rules;
  const int limit =
      std::clamp(static_cast<int>(max_moves_a_page) / (rules.rows() * rules.cols()), 1, most_games);
  const ResultPage results = find_results(connection, failures, tournament, after, limit);

  ExportPage page{.found = true};
  if (std::ssize(results.games) == limit) page.next = results.next;
  for (const message::TournamentGame& result : results.games) {
    failures.unless_damaged("game", value_of(result.game.number), [&] {
      const auto log = games.find_log(result.game);
      if (!log) throw stored::Damaged("a stored tournament has lost a game");
      page.games.push_back(describe_with_times(connection, *log));
    });
  }
  return page;
}

}  // namespace inarow::sqlite
