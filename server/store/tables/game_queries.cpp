#include "server/store/tables/game_queries.hpp"

#include <algorithm>

#include "server/play/players/player_card.hpp"
#include "server/play/rooms/move_times.hpp"
#include "server/play/rooms/room_state.hpp"
#include "server/store/replay.hpp"
#include "server/store/tables/results.hpp"
#include "server/store/tables/tournaments.hpp"

namespace inarow::tables {
namespace {

message::State describe(Reader& reader, const GameLog& log) {
  const RoomState room = replay_stored<RoomState>(log);
  BySide<std::optional<message::PlayerCard>> cards;
  for (const Side side : sides) {
    if (const auto player = room.seat(side)) cards[side] = card_of(reader.player(*player));
  }
  message::State state = room.describe(std::move(cards));
  if (const auto invited = room.invited()) state.invited = card_of(reader.player(*invited));
  return state;
}

message::State describe_with_times(Reader& reader, const GameLog& log) {
  message::State state = describe(reader, log);
  state.times_ms = move_times_ms(log);
  return state;
}

GamePage find_page(CurrentGames& games, ReadFailures& failures, const GameQuery& query) {
  if (query.player && !games.reader().has_player(*query.player)) return {};
  GamePage page;
  std::size_t moves = 0;
  int examined = 0;
  games.walk_list(failures, query, [&](GameNumber number, const GameRow* match) {
    const bool is_full = std::ssize(page.games) == query.limit || moves > max_moves_a_page;
    if ((match != nullptr && is_full) || ++examined > GameQuery::max_games_examined) {
      page.next = number;
      return false;
    }
    if (match == nullptr) return true;
    failures.unless_damaged("game", value_of(number), [&] {
      moves += page.games.emplace_back(describe(games.reader(), games.log(*match))).moves.size();
    });
    return true;
  });
  return page;
}

GamePage find_among(CurrentGames& games, ReadFailures& failures, const GameQuery& query) {
  GamePage page;
  std::size_t moves = 0;
  std::vector<GameNumber> numbers;
  for (const GameId id : query.among) numbers.push_back(id.number);
  games.expect(numbers, max_moves_a_page);
  for (const GameId id : query.among) {
    if (moves > max_moves_a_page) break;
    failures.unless_damaged("game", value_of(id.number), [&] {
      const auto row = games.row(id.number);
      if (!row || row->id != id || (query.status && query.status != row->status)) return;
      moves += page.games.emplace_back(describe(games.reader(), games.log(*row))).moves.size();
    });
  }
  return page;
}

}  // namespace

GamePage find_games(CurrentGames& games, ReadFailures& failures, const GameQuery& query) {
  games.catch_up();
  if (!query.among.empty()) return find_among(games, failures, query);
  if (!query.game) return find_page(games, failures, query);
  games.expect({&query.game->number, 1}, max_moves_a_page);
  const auto log = games.find_log(*query.game);
  if (!log) return {};
  GamePage page;
  page.games.push_back(describe_with_times(games.reader(), *log));
  return page;
}

ExportPage find_export(CurrentGames& games, ReadFailures& failures, TournamentId tournament,
                       std::int64_t after) {
  constexpr int most_games = 200;
  Reader& reader = games.reader();
  if (!reader.has_tournament(tournament)) return {};
  games.catch_up();
  const Rules rules = read_announcement(reader, tournament.number).settings.rules;
  const int limit =
      std::clamp(static_cast<int>(max_moves_a_page) / (rules.rows() * rules.cols()), 1, most_games);
  const ResultPage results = find_results(reader, failures, tournament, after, limit);

  std::vector<GameNumber> numbers;
  for (const message::TournamentGame& result : results.games) numbers.push_back(result.game.number);
  games.expect(numbers, max_moves_a_page);

  ExportPage page{.found = true};
  if (std::ssize(results.games) == limit) page.next = results.next;
  for (const message::TournamentGame& result : results.games) {
    failures.unless_damaged("game", value_of(result.game.number), [&] {
      const auto log = games.find_log(result.game);
      if (!log) throw stored::Damaged("a stored tournament has lost a game");
      page.games.push_back(describe_with_times(reader, *log));
    });
  }
  return page;
}

}  // namespace inarow::tables
