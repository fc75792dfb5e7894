// Carrying out a request that was let in, with all that it needs in memory.
#include "server/play/reception.hpp"
#include "server/play/referee.hpp"

namespace inarow {

Table* Reception::table_of(const Request& request) {
  const auto id = request.game ? parse_id_as<GameId>(*request.game) : std::nullopt;
  return id ? games_.find(*id) : nullptr;
}

Director* Reception::director_of(const Request& request) {
  const auto id = request.tournament ? parse_id_as<TournamentId>(*request.tournament) : std::nullopt;
  return id ? tournaments_.find(*id) : nullptr;
}

Refused Reception::dispatch(Guest& guest, const Request& request, const Loaded& loaded) {
  const auto& body = request.body;
  if (const auto* on_game = std::get_if<request::OnGame>(&body)) {
    Table* table = table_of(request);
    if (table == nullptr) return Refusal{ErrorCode::unknown_game, "There is no such game. Check its id."};
    return std::visit(Referee{context_, games_, lobby_, guest, *table}, *on_game);
  }
  if (const auto* on_tournament = std::get_if<request::OnTournament>(&body)) {
    Director* director = director_of(request);
    if (director == nullptr) {
      return Refusal{ErrorCode::unknown_tournament, "There is no such tournament. Check its id."};
    }
    return tournaments_.act(guest, *director, *on_tournament);
  }
  if (const auto* seek = std::get_if<request::Seek>(&body)) return lobby_.seek(guest, *seek);
  if (const auto* create = std::get_if<request::Create>(&body)) return lobby_.create(guest, *create);
  if (const auto* greeting = std::get_if<request::Hello>(&body)) return hello(guest, *greeting, loaded);
  if (const auto* announce = std::get_if<request::CreateTournament>(&body)) {
    return tournaments_.create(guest, *announce);
  }
  if (const auto* new_name = std::get_if<request::Rename>(&body)) {
    rename(guest.player, new_name->name);
  } else {
    lobby_.withdraw(*guest.player);
    context_.ledger.tell(guest.id, message::Cancelled{});
  }
  return std::nullopt;
}

Refused Reception::hello(Guest& guest, const request::Hello& hello, const Loaded& loaded) {
  message::Welcome welcome;
  if (hello.token) {
    const auto login = loaded.logins.find(*hello.token);
    if (login == loaded.logins.end()) {
      return Refusal{ErrorCode::bad_token, "This server does not know that token. Say hello without one."};
    }
    guest.player = players_.find(login->second);
    welcome.token = *hello.token;
    if (hello.name && hello.name != guest.player->name) rename(guest.player, *hello.name);
  } else if (const auto retry_ms = new_players_.take(guest.address, context_.now.instant)) {
    return Refusal{
        .code = ErrorCode::rate_limited,
        .message = "Your address is making players too fast. Reuse a token, or wait and ask again.",
        .retry_ms = retry_ms};
  } else {
    auto newcomer = players_.create(hello.name, hello.bot);
    guest.player = std::move(newcomer.player);
    welcome.token = std::move(newcomer.token);
  }

  Player& player = *guest.player;
  if (!player.online()) games_.tell_presence(player, true);
  player.sessions.push_back(&guest);
  welcome.player = card_of(player);
  for (const Table* table : player.tables) welcome.games.push_back(table->room.id());
  context_.ledger.tell(guest.id, welcome);
  for (const Table* table : player.tables) games_.tell_state(*table, guest);
  tournaments_.greet(guest);
  return std::nullopt;
}

void Reception::rename(const PlayerRef& player, const std::string& name) {
  players_.rename(player, name);
  const auto text = context_.ledger.encode(message::Renamed{card_of(*player)});
  for (const Session* session : player->sessions) context_.ledger.send(session->id, text);
  tournaments_.player_changed(*player);
}

}  // namespace inarow
