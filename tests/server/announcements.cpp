#include "tests/server/announcements.hpp"

#include <algorithm>

#include "tests/server/audit.hpp"

namespace inarow::testing {

void Announcements::hear(const Heard& message) {
  const std::string type = message.text("type");
  if (type == "welcome" || type == "renamed") hear_name(*message.root.member("player"));
  if (type == "tournament") hear_tournament(message);
  if (type == "state" && !message.text("tournament").empty()) hear_tournament_game(message);
}

// The clients choose "#1", "#2" and so on. A name that the server picked counts as 0.
void Announcements::hear_name(const JsonValue& player) {
  const std::string& name = player.member("name")->text;
  const int number = name.starts_with('#') ? std::stoi(name.substr(1)) : 0;
  int& latest = name_numbers_[player.member("id")->text];
  expect(number >= latest, "an announced name is lost");
  if (number > latest) ++sightings_["a rename"];
  latest = number;
}

void Announcements::hear_tournament(const Heard& message) {
  Tournament& tournament = tournaments_[message.text("tournament")];
  tournament.openings.clear();
  if (const JsonValue* openings = message.root.member("openings")) {
    for (const JsonValue& opening : openings->items) tournament.openings.push_back(cells_of(opening));
  }
  hear_standings(tournament, message);

  const int played = message.number({"games_played"});
  const bool finished = message.text("status") == "finished";
  expect(played >= tournament.games_played, "an announced tournament result is lost");
  expect(!tournament.finished || (finished && played == tournament.games_played),
         "a finished tournament went on");
  expect(!finished || message.root.member("live")->items.empty(), "a finished tournament has a live game");
  if (finished && !tournament.finished && !tournament.games.empty()) {
    ++sightings_[played < message.number({"games_total"}) ? "a cancelled tournament"
                                                          : "a complete tournament"];
  }
  tournament.games_played = played;
  tournament.finished = finished;
}

void Announcements::hear_standings(Tournament& tournament, const Heard& message) {
  for (const JsonValue& row : message.root.member("standings")->items) {
    const JsonValue& player = *row.member("player");
    const std::string& id = player.member("id")->text;
    if (message.text("status") == "open") {
      hear_name(player);
    } else {
      const std::string& name = player.member("name")->text;
      expect(tournament.names.emplace(id, name).first->second == name, "a name changed after the start");
    }
    if (row.member("state")->text != "removed") {
      expect(!tournament.removed.contains(id), "a removed entrant is back");
    } else if (tournament.removed.insert(id).second) {
      ++sightings_["a removed entrant"];
    }
  }
}

void Announcements::hear_tournament_game(const Heard& message) {
  Tournament& tournament = tournaments_.at(message.text("tournament"));
  if (message.text("status") != "playing") return;
  expect(!tournament.finished, "a game of a finished tournament is being played");
  for (const Side side : sides) {
    const std::string& player = message.root.member("players")->member(name_of(side))->member("id")->text;
    expect(!tournament.removed.contains(player), "a removed entrant is playing");
  }

  const bool is_new = tournament.games.insert(message.text("game")).second;
  if (tournament.openings.empty()) return;
  std::vector<Cell> opening = cells_of(*message.root.member("moves"));
  opening.resize(std::max(0, message.number({"opening"})));
  expect(std::ranges::count(tournament.openings, opening) > 0, "a game lacks its tournament's opening");
  if (is_new) ++sightings_["a game with an opening"];
}

}  // namespace inarow::testing
