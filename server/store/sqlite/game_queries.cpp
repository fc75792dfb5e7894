#include "server/store/sqlite/game_queries.hpp"

#include "server/play/players/player_card.hpp"
#include "server/play/rooms/room_state.hpp"
#include "server/store/records/from_records.hpp"
#include "server/store/records/to_records.hpp"
#include "server/store/replay.hpp"
#include "server/store/sqlite/game_lists.hpp"
#include "server/store/sqlite/journal.hpp"
#include "server/store/sqlite/players.hpp"
#include "server/store/sqlite/variants.hpp"

namespace inarow::sqlite {
namespace {

// A page of huge games ends early, since it is encoded on the thread that plays.
constexpr std::size_t max_moves_a_page = 30'000;

// The journal's entries by game: those of `only`, or of all.
using Uncompacted = std::map<GameNumber, std::vector<stored::GameEntry>>;

Uncompacted read_uncompacted(Connection& connection, std::optional<GameId> only) {
  Uncompacted uncompacted;
  for (auto& [batch, entries] : read_journal(connection)) {
    for (auto& [game, entry] : entries) {
      if (!only || only->number == GameNumber{game})
        uncompacted[GameNumber{game}].push_back(std::move(entry));
    }
  }
  return uncompacted;
}

message::State describe(Connection& connection, const GameLog& log) {
  const RoomState room = replay_stored<RoomState>(log);
  message::State state = room.describe();
  for (const Side side : sides) {
    if (const auto player = room.seat(side)) state.players[side] = card_of(read_player(connection, *player));
  }
  return state;
}

std::optional<GameLog> find_log(Connection& connection, GameId id,
                                std::span<const stored::GameEntry> latest) {
  if (const auto row = read_game_row(connection, id.number)) {
    if (row->id != id) return std::nullopt;
    return read_game_log(connection, *row, latest);
  }
  if (latest.empty()) return std::nullopt;
  GameLog log = stored::to_log(latest);
  if (std::get<event::Created>(log.front()).id != id) return std::nullopt;
  return log;
}

std::optional<PlayerResult> result_for(PlayerNumber player, const GameRow& row) {
  if (!row.result || row.result == Result::aborted) return std::nullopt;
  if (row.result == Result::draw) return PlayerResult::drew;
  const Side winner = row.result == Result::x ? Side::x : Side::o;
  return row.seats[winner].player == player ? PlayerResult::won : PlayerResult::lost;
}

bool matches(const GameRow& row, const GameQuery& query, std::optional<std::int64_t> variant) {
  if (!row.listed) return false;
  if (query.status && query.status != row.status) return false;
  if (variant && variant != row.variant) return false;
  if (query.rated && query.rated != row.rated) return false;
  return !query.result || (query.player && query.result == result_for(query.player->number, row));
}

GamePage find_page(Connection& connection, const GameQuery& query, Uncompacted& uncompacted) {
  if (query.player && !player_exists(connection, *query.player)) return {};
  const auto variant =
      query.variant ? find_variant(connection, stored::to_record(*query.variant)) : std::nullopt;
  if (query.variant && !variant) return {};

  GamePage page;
  std::size_t moves = 0;
  int examined = 0;
  walk_list(connection, query, variant, [&](const GameRow& row) {
    const bool is_match = matches(row, query, variant);
    const bool is_full = std::ssize(page.games) == query.limit || moves > max_moves_a_page;
    if ((is_match && is_full) || ++examined > GameQuery::max_games_examined) {
      page.next = row.id.number;
      return false;
    }
    if (!is_match) return true;
    message::State state = describe(connection, read_game_log(connection, row, uncompacted[row.id.number]));
    moves += state.moves.size();
    // It may have ended since compaction last saw it.
    if (!query.status || query.status == state.status) page.games.push_back(std::move(state));
    return true;
  });
  return page;
}

}  // namespace

GamePage find_games(Connection& connection, const GameQuery& query) {
  Uncompacted uncompacted = read_uncompacted(connection, query.game);
  if (!query.game) return find_page(connection, query, uncompacted);
  const auto log = find_log(connection, *query.game, uncompacted[query.game->number]);
  if (!log) return {};
  return {.games = {describe(connection, *log)}};
}

}  // namespace inarow::sqlite
