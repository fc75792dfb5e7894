// Whole tournaments in each format, through the service: who meets whom, with which side and opening.
#include <doctest/doctest.h>

#include <algorithm>

#include "tests/server/cups.hpp"
#include "tests/server/dice.hpp"

namespace inarow::testing {
namespace {

using namespace std::chrono_literals;

struct Formats : Cups {
  explicit Formats(const Policy& policy = {.rate_limits = false}) : Cups(policy) {
    // Each `tournament` message to each of 128 entrants would be slow to parse, and no test here reads them.
    rig.on_send = [this, usual = rig.on_send](ConnectionId connection, std::string_view text) {
      if (connection == host || !text.starts_with(R"({"type":"tournament")")) usual(connection, text);
    };
  }

  std::vector<ConnectionId> greet_many(std::size_t count) {
    std::vector<ConnectionId> players(count);
    for (ConnectionId& player : players) player = greet();
    return players;
  }

  std::string open_with_roster(int lines) {
    std::string roster = R"("roster":["Ada")";
    for (int line = 1; line < lines; ++line) roster += R"(,"Ada")";
    return open_with(roster + "]", {});
  }

  TournamentLog log_of(const std::string& cup) {
    return rig.database()
        .load({.tournaments = {parse_id_as<TournamentId>(cup).value()}})
        .tournaments.begin()
        ->second;
  }

  // The first in `players` of each game under way resigns it. All are in one batch, so no new game is among
  // them.
  void resign_all(const std::vector<ConnectionId>& players) {
    for (const ConnectionId player : players) {
      const auto is_state = [](const Heard& message) { return message.text("type") == "state"; };
      for (const Heard& message : std::exchange(heard[player], {})) {
        if (!is_state(message)) continue;
        game = message.text("game");
        rig.say(player, about("resign"));
      }
    }
    wait(0ms);
  }

  // How often each opening was played with each player as x and as o.
  std::map<std::tuple<PlayerNumber, PlayerNumber, int>, int> openings_played() {
    std::map<std::tuple<PlayerNumber, PlayerNumber, int>, int> counts;
    for (const auto& [number, log] : rig.disk().load_everything({}).games) {
      const auto& created = std::get<event::Created>(log.front());
      ++counts[{created.seats.x.value(), created.seats.o.value(), created.opening.at(0).col}];
    }
    return counts;
  }
};

TEST_CASE("every pair plays each of its openings with both colours, also side by side and across a crash") {
  Policy policy{.rate_limits = false};
  std::size_t most_live = 2;
  SUBCASE("one game at a time") {}
  SUBCASE("three at a time, and five in all") {
    policy.tournament_games_per_entrant = 3;
    policy.tournament_games_at_once = most_live = 5;
  }
  Formats scene(policy);
  std::vector<ConnectionId> players = scene.greet_many(4);
  const std::string cup = scene.open_with(R"("games_per_pair":4,"openings":[[[0,0]],[[0,1]]])", players);
  scene.act("start", cup, scene.host);
  CHECK(scene.now_stands(cup).live.size() == most_live);
  scene.resign_all({players.front()});
  scene.rig.crash();
  for (ConnectionId& player : players) player = scene.log_in(player);
  for (int turn = 0; turn < 24 && !scene.now_stands(cup).live.empty(); ++turn) {
    CHECK(scene.now_stands(cup).live.size() <= most_live);
    scene.resign_all(players);
  }
  CHECK(scene.now_stands(cup).games_played == 24);
  CHECK(scene.now_stands(cup).status == TournamentStatus::finished);
  CHECK(scene.openings_played().size() == 24);
}

TEST_CASE_FIXTURE(Formats, "a single round robin gives everyone x against half of the others") {
  const std::vector<ConnectionId> players = greet_many(7);
  const std::string cup = open_with(R"("games_per_pair":1,"openings":[[[0,0]]])", players);
  act("start", cup, host);
  for (int turn = 0; turn < 21; ++turn) resign_all(players);
  CHECK(now_stands(cup).status == TournamentStatus::finished);
  std::map<PlayerNumber, int> games_as_x;
  for (const auto& [played, count] : openings_played()) games_as_x[std::get<0>(played)] += count;
  CHECK(games_as_x.size() == 7);
  for (const auto& [player, count] : games_as_x) CHECK(count == 3);
}

// Gives the number of rounds.
int check_swiss_rules(const TournamentLog& log) {
  std::set<PlayerNumber> present;
  std::set<PlayerNumber> had_bye;
  std::set<std::set<PlayerNumber>> met;
  int rounds = 0;
  for (const TournamentEvent& event : log) {
    if (const auto* entered = std::get_if<event::Entered>(&event)) present.insert(entered->player);
    if (const auto* withdrew = std::get_if<event::Withdrew>(&event)) present.erase(withdrew->player);
    const auto* paired = std::get_if<event::Paired>(&event);
    if (paired == nullptr) continue;
    ++rounds;
    std::multiset<PlayerNumber> placed;
    for (const auto& [x, o] : paired->pairs) {
      CHECK(met.insert({x, o}).second);
      placed.insert({x, o});
    }
    if (paired->bye) {
      CHECK(had_bye.insert(*paired->bye).second);
      placed.insert(*paired->bye);
    }
    CHECK(std::ranges::equal(placed, present));
  }
  return rounds;
}

TEST_CASE("a Swiss keeps its rules through withdrawals, returns and late entries") {
  constexpr int rounds = 5;
  for (const std::size_t entrants : {2, 3, 4, 5, 6, 9, 16, 33, 128}) {
    INFO(entrants, " entrants");
    Dice dice(entrants);
    Formats scene;
    std::vector<ConnectionId> players = scene.greet_many(entrants);
    const std::size_t late = entrants / 4;
    const std::string cup = scene.open_with(R"("format":"swiss","auto_rounds":false)",
                                            {players.begin() + static_cast<int>(late), players.end()});
    scene.act("start", cup, scene.host);
    for (int round = 1; round <= rounds; ++round) {
      for (const ConnectionId player : players) {
        if (dice.chance(6)) scene.act("leave", cup, player);
        if (dice.chance(20)) scene.act("enter", cup, player);
      }
      std::ranges::rotate(players, players.begin() + dice.below(entrants));
      scene.resign_all(players);
      scene.act("next_round", cup, scene.host);
    }
    const message::Tournament final = scene.now_stands(cup);
    CHECK(final.status == TournamentStatus::finished);
    CHECK(final.games_played == final.games_total);
    CHECK(check_swiss_rules(scene.log_of(cup)) == final.swiss.value().round);
    if (entrants >= 16) CHECK(final.swiss.value().round == rounds);
  }
}

TEST_CASE_FIXTURE(Formats, "someone who did not come to a round sits out until they are back") {
  std::vector<ConnectionId> players = greet_many(8);
  const std::string cup = open_with(R"("format":"swiss","rounds":3)", players);
  const ConnectionId absent = players.back();
  players.pop_back();
  close(absent);
  act("start", cup, host);
  resign_all(players);
  CHECK(now_stands(cup).forfeit_in_ms == 60'000);
  wait(15s);
  CHECK(now_stands(cup).forfeit_in_ms == 45'000);
  wait(45s);
  CHECK(now_stands(cup).swiss.value().round == 2);
  CHECK(now_stands(cup).swiss.value().bye);
  log_in(absent);
  resign_all(players);
  CHECK(now_stands(cup).swiss.value().pairings.size() == 4);
}

TEST_CASE_FIXTURE(Formats, "a host is not read while 32 new codes wait for their commit") {
  const std::string cup = open_with_roster(31);
  const auto renew_codes = [&] {
    rig.say(host, fmt::format(R"({{"type":"tournament_new_code","tournament":"{}"}})", cup));
  };
  for (int batch = 0; batch < 2; ++batch) {
    renew_codes();
    CHECK_FALSE(rig.is_paused(host));
    renew_codes();
    CHECK(rig.is_paused(host));
    rig.settle();
    CHECK_FALSE(rig.is_paused(host));
  }
}

TEST_CASE_FIXTURE(Formats, "new codes cannot grow a log without end") {
  const std::string cup = open_with_roster(max_tournament_entrants);
  rig.on_send = [this](ConnectionId connection, std::string_view text) {
    if (text.starts_with(R"({"type":"error")")) heard[connection].emplace_back(text);
  };
  for (int request = 0; request < 320; ++request) act("new_code", cup, host);
  CHECK(latest(host, "error").text("code") == "too_many");
  CHECK(log_of(cup).size() == 1 + 313 * 128);
}

TEST_CASE_FIXTURE(Formats, "a Swiss whose host never starts the next round is finished after four weeks") {
  const std::vector<ConnectionId> players = greet_many(4);
  const std::string cup = open_with(R"("format":"swiss","auto_rounds":false)", players);
  act("start", cup, host);
  resign_all(players);
  wait(std::chrono::days(28) - 1s);
  CHECK(now_stands(cup).swiss.value().awaits_next_round == true);
  wait(3min);
  CHECK(now_stands(cup).status == TournamentStatus::finished);
}

}  // namespace
}  // namespace inarow::testing
