// A scene with a host, who opens tournaments and reads how they stand.
#pragma once

#include <fmt/core.h>

#include "tests/server/scene.hpp"

namespace inarow::testing {

struct Cups : Scene {
  using Scene::Scene;

  std::string open(const std::vector<ConnectionId>& entrants, int games_per_pair = 2) {
    return open_with(fmt::format(R"("games_per_pair":{})", games_per_pair), entrants);
  }

  std::string open_with(std::string_view fields, const std::vector<ConnectionId>& entrants) {
    ask(host, fmt::format(R"({{"type":"tournament_create","name":"Cup",{}}})", fields));
    std::string id = latest(host, "tournament").text("tournament");
    for (const ConnectionId entrant : entrants) act("enter", id, entrant);
    return id;
  }

  void act(std::string_view verb, const std::string& id, ConnectionId asker) {
    ask(asker, fmt::format(R"({{"type":"tournament_{}","tournament":"{}"}})", verb, id));
  }

  TournamentReading read(const std::string& id, bool load_fails = false) {
    TournamentReading reading;
    rig.service().read_tournament(parse_id_as<TournamentId>(id).value(),
                                  [&](const auto& given) { reading = given; });
    rig.flush();
    if (load_fails) rig.commit_without_reading();
    rig.settle();
    return reading;
  }

  message::Tournament now_stands(const std::string& id) { return read(id).description->message; }

  void resign_latest_game(ConnectionId player) {
    game = latest(player, "state").text("game");
    ask(player, about("resign"));
  }

  ConnectionId host = greet();
};

}  // namespace inarow::testing
