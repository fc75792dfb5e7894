#include "server/store/tables/load_builder.hpp"

#include "server/play/rooms/room_state.hpp"
#include "server/play/tournaments/tournament_state.hpp"
#include "server/store/replay.hpp"
#include "server/store/tables/tournaments.hpp"

namespace inarow::tables {

void LoadBuilder::add_login(const std::string& token, PlayerNumber player) {
  add_player(player);
  added_.logins[token] = player;
}

std::size_t LoadBuilder::add_game(GameNumber number) {
  if (has(number)) return 0;
  const auto row = games_.row(number);
  if (!row) throw stored::Damaged("an index names a game that is missing");
  add_log(number, games_.log(*row));
  return added_.games.at(number).size();
}

void LoadBuilder::add_game(GameId id) {
  if (has(id.number)) return;
  if (auto log = games_.find_log(id)) add_log(id.number, std::move(*log));
}

void LoadBuilder::add_tournament(TournamentNumber number) {
  if (kept_.tournaments.contains(number)) return;
  TournamentLog log = read_tournament_log(games_.reader(), number);
  replay_stored<TournamentState>(log);
  for (const TournamentEvent& event : log) {
    if (const auto* announced = std::get_if<event::Announced>(&event)) add_player(announced->host);
    if (const auto* entered = std::get_if<event::Entered>(&event)) add_player(entered->player);
    if (const auto* took_over = std::get_if<event::TookOver>(&event)) add_player(took_over->player);
  }
  added_.tournaments[number] = std::move(log);
}

void LoadBuilder::keep() {
  kept_.logins.merge(added_.logins);
  kept_.players.merge(added_.players);
  kept_.games.merge(added_.games);
  kept_.tournaments.merge(added_.tournaments);
  discard();
}

bool LoadBuilder::has(GameNumber number) const {
  return kept_.games.contains(number) || added_.games.contains(number);
}

void LoadBuilder::add_log(GameNumber number, GameLog log) {
  const RoomState room = replay_stored<RoomState>(log);
  if (room.id().number != number) throw stored::Damaged("a stored game has another's number");
  for (const Side side : sides) {
    if (const auto player = room.seat(side)) add_player(*player);
  }
  if (const auto invited = room.invited()) add_player(*invited);
  added_.games[number] = std::move(log);
}

void LoadBuilder::add_player(PlayerNumber number) {
  if (kept_.players.contains(number) || added_.players.contains(number)) return;
  StoredPlayer player = games_.reader().player(number);
  player.ratings = games_.reader().ratings(number);
  added_.players[number] = std::move(player);
}

}  // namespace inarow::tables
