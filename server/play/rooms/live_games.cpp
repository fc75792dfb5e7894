#include "server/play/rooms/live_games.hpp"

#include <algorithm>
#include <tuple>

namespace inarow {
namespace {

constexpr Duration lively_for = std::chrono::minutes(1);
constexpr Duration live_for = std::chrono::minutes(5);
// On a large server, so many hold enough to choose from.
constexpr std::size_t max_rooms_examined = 2000;

}  // namespace

std::vector<GameId> pick_live_games(Rooms& rooms, std::int64_t unix_ms, std::size_t limit) {
  std::vector<std::tuple<bool, bool, GameNumber>> ranked;
  std::size_t examined = 0;
  for (const LiveRoom& room : rooms.all()) {
    if (++examined > max_rooms_examined) break;
    const auto& [x, o] = room.players;
    const Millis quiet(unix_ms - room.state.active_unix_ms());
    if (!room.state.turn() || !x->online() || !o->online() || quiet > live_for) continue;
    ranked.emplace_back(quiet < lively_for && room.state.game().ply() > 0, !x->bot || !o->bot, room.number());
  }
  std::ranges::sort(ranked, std::greater());
  ranked.resize(std::min(ranked.size(), limit));

  std::vector<GameId> games;
  games.reserve(ranked.size());
  for (const auto& [is_lively, has_person, game] : ranked) games.push_back(rooms.at(game).state.id());
  return games;
}

}  // namespace inarow
