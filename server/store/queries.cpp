#include "server/store/queries.hpp"

#include <limits>

#include "server/play/players/player_card.hpp"
#include "server/play/rooms/room_state.hpp"
#include "server/store/changes.hpp"
#include "server/store/event_codec.hpp"
#include "server/store/loads.hpp"

namespace inarow {
namespace {

// A page of huge games ends early, since it is encoded on the thread that plays.
constexpr std::size_t max_moves_a_page = 30'000;
constexpr int max_results_a_page = 2000;

message::State read_state(Database& database, GameNumber game, const GameLog& unfiled) {
  const RoomState room = RoomState::replay(read_game_log(database, game, unfiled));
  message::State state = room.describe();
  for (const Side side : sides) {
    if (const auto player = room.seat(side)) state.players[side] = card_of(read_player(database, *player));
  }
  return state;
}

bool game_exists(Database& database, GameId id, const GameLog& unfiled) {
  const auto* created = unfiled.empty() ? nullptr : std::get_if<event::Created>(&unfiled.front());
  if (created != nullptr) return created->id == id;
  return database.integer("SELECT secret FROM games WHERE number = ?", id.number) == id.secret;
}

// Each of these selects the numbers of started games, newest first, from the cursor on.
Rows games_of(Database& database, PlayerNumber player, const GameQuery& query, GameNumber from) {
  if (query.status == Status::playing) {
    return database.query(
        "SELECT number FROM games INDEXED BY games_unfinished_as_x"
        " WHERE status < 2 AND status = 1 AND x = ?1 AND number <= ?2 UNION ALL "
        "SELECT number FROM games INDEXED BY games_unfinished_as_o"
        " WHERE status < 2 AND status = 1 AND o = ?1 AND number <= ?2 ORDER BY 1 DESC",
        player, from);
  }
  return database.query(
      "WITH RECURSIVE chain (number, status, previous) AS ("
      " SELECT NULL, NULL, coalesce(?2, (SELECT game FROM latest_games WHERE player = ?1)) UNION ALL"
      " SELECT games.number, games.status, iif(x = ?1, x_previous, o_previous)"
      " FROM chain JOIN games ON games.number = chain.previous WHERE ?1 IN (x, o) AND x + o IS NOT NULL)"
      "SELECT number FROM chain WHERE status = coalesce(?3, status)",
      player, query.cursor, query.status);
}

Rows matching_games(Database& database, const GameQuery& query) {
  const auto from = query.cursor.value_or(GameNumber{std::numeric_limits<std::int64_t>::max()});
  if (query.player) return games_of(database, query.player->number, query, from);
  if (query.status == Status::playing) {
    return database.query(
        "SELECT number FROM games INDEXED BY games_unfinished"
        " WHERE status < 2 AND status = 1 AND number <= ? ORDER BY number DESC",
        from);
  }
  return database.query(
      "SELECT number FROM games WHERE number <= ?1 AND x + o IS NOT NULL AND status = coalesce(?2, status)"
      " ORDER BY number DESC",
      from, query.status);
}

}  // namespace

GamePage find_games(Database& database, const GameQuery& query) {
  std::map<GameNumber, GameLog> unfiled;
  read_journal(database, [&](GameChange change) {
    if (!query.game || query.game->number == change.number)
      unfiled[change.number].push_back(std::move(change.event));
  });

  GamePage page;
  if (const auto& id = query.game) {
    const GameLog& latest = unfiled[id->number];
    if (game_exists(database, *id, latest)) page.games.push_back(read_state(database, id->number, latest));
    return page;
  }
  if (const auto& player = query.player) {
    if (database.integer("SELECT secret FROM players WHERE number = ?", player->number) != player->secret) {
      return page;
    }
  }
  std::size_t moves = 0;
  for (Rows rows = matching_games(database, query); rows.next();) {
    if (std::ssize(page.games) == query.limit || moves > max_moves_a_page) {
      page.next = rows.number<GameNumber>(0);
      break;
    }
    const auto game = rows.number<GameNumber>(0);
    message::State state = read_state(database, game, unfiled[game]);
    moves += state.moves.size();
    if (!query.status || query.status == state.status) page.games.push_back(std::move(state));
  }
  return page;
}

std::vector<Leader> find_leaders(Database& database, const LeaderboardQuery& query) {
  Rows rows = database.query(
      "SELECT player, rating, deviation, volatility, games FROM ratings CROSS JOIN players ON number = player"
      " WHERE size = ? AND k = ? AND rule = ? AND bot = coalesce(?, bot) ORDER BY rating DESC LIMIT ?",
      query.rules.size, query.rules.k, query.rules.rule, query.bots, query.limit);
  std::vector<Leader> leaders;
  while (rows.next()) {
    leaders.push_back({card_of(read_player(database, rows.number<PlayerNumber>(0))),
                       {rows.real(1), rows.real(2), rows.real(3), static_cast<int>(rows.integer(4))}});
  }
  return leaders;
}

ResultPage find_results(Database& database, TournamentId tournament, std::int64_t after) {
  ResultPage page{.found = tournament_exists(database, tournament), .next = after};
  if (!page.found) return page;
  Rows rows = database.query(
      "SELECT sequence, event FROM tournament_events WHERE tournament = ? AND sequence > ? ORDER BY sequence",
      tournament.number, after);
  while (std::ssize(page.games) < max_results_a_page && rows.next()) {
    std::string_view bytes = rows.bytes(1);
    const TournamentEvent event = take_tournament_event(bytes);
    if (const auto* played = std::get_if<event::Played>(&event)) {
      page.games.push_back({played->game, played->players, played->result, played->reason});
      page.next = rows.integer(0);
    }
  }
  return page;
}

}  // namespace inarow
