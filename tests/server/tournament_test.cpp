// Tournaments among other games and tournaments, and over weeks.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include "tests/server/cups.hpp"

namespace inarow::testing {
namespace {

using namespace std::chrono_literals;
using std::chrono::days;

TEST_CASE_FIXTURE(Cups, "an entrant in another timed game is passed over until it ends") {
  invite(R"("time":{"move_ms":600000})");
  const std::string cup = open({x, greet()});
  act("start", cup, host);
  wait(59s);
  CHECK(now_stands(cup).live.empty());
  CHECK(now_stands(cup).standings.front().busy == true);

  SUBCASE("and then plays") {
    ask(o, about("resign"));
    CHECK(latest(x, "state").text("tournament") == cup);
    CHECK_FALSE(now_stands(cup).standings.front().busy);
  }
  SUBCASE("but only for the grace") {
    wait(1s);
    CHECK(now_stands(cup).status == TournamentStatus::finished);
    CHECK(now_stands(cup).standings.back().losses == 2);
  }
}

TEST_CASE_FIXTURE(Cups, "a game that can wait keeps no entrant busy") {
  SUBCASE("without a clock") { invite(R"("size":3)"); }
  SUBCASE("with a day a move") { invite(R"("time":{"move_ms":86400000})"); }
  const std::string cup = open({x, o});
  act("start", cup, host);
  CHECK(now_stands(cup).live.size() == 1);
}

TEST_CASE_FIXTURE(Cups, "two tournaments take turns with the entrants that they share") {
  const std::vector entrants{greet(), greet()};
  const std::vector cups{open(entrants), open(entrants)};
  for (const std::string& cup : cups) act("start", cup, host);
  for (std::size_t played = 0; played < 4; ++played) {
    CHECK(latest(entrants[0], "state").text("tournament") == cups[played % 2]);
    resign_latest_game(entrants[0]);
  }
}

TEST_CASE_FIXTURE(Cups, "nobody forfeits because another tournament keeps giving them games") {
  const std::vector players{greet(), greet(), greet(), greet()};
  const std::vector others{open({players[0], players[1]}, 20), open({players[2], players[3]}, 20)};
  const std::string starved = open({players[0], players[2]});
  for (const std::string& cup : {others[0], others[1], starved}) act("start", cup, host);
  for (int round = 0; round < 10; ++round) {
    wait(20s);
    for (const ConnectionId player : {players[0], players[2]}) resign_latest_game(player);
  }
  CHECK(now_stands(starved).games_played == 0);
}

TEST_CASE_FIXTURE(Cups, "a paused tournament expires") {
  const std::vector entrants{greet(), greet()};
  const std::string cup = open(entrants);
  for (const ConnectionId entrant : entrants) close(entrant);
  act("start", cup, host);
  days expiry(7);
  SUBCASE("in a week, if it paused itself") { wait(60s); }
  SUBCASE("in four, if the host did") {
    act("pause", cup, host);
    expiry *= 4;
  }
  wait(expiry - 1s);
  CHECK(now_stands(cup).status == TournamentStatus::paused);
  wait(3min);
  CHECK(now_stands(cup).status == TournamentStatus::finished);
}

TEST_CASE_FIXTURE(Cups, "a finished tournament is loaded and encoded once for all who read it") {
  const ConnectionId entrant = greet();
  const std::string cup = open({entrant});
  act("cancel", cup, host);
  wait(1h);
  CHECK(read(cup, true).failed);

  int loads = 0;
  rig.on_hand_over = [&](const Batch& batch) { loads += static_cast<int>(batch.wanted.tournaments.size()); };
  const auto first = read(cup).description;
  act("watch", cup, greet());
  CHECK(read(cup).description == first);
  ask(entrant, R"({"type":"rename","name":"Ada"})");
  CHECK(read(cup).description == first);
  close(entrant);
  CHECK(now_stands(cup).standings.at(0).player.online == false);
  CHECK(loads == 1);
}

TEST_CASE("only so many finished tournaments are kept") {
  Scene scene({.rate_limits = false});
  for (int cup = 0; cup < 150; ++cup) {
    const ConnectionId host = scene.greet();
    scene.ask(host, R"({"type":"tournament_create","name":"Cup"})");
    scene.ask(host, fmt::format(R"({{"type":"tournament_cancel","tournament":"{}"}})",
                                scene.latest(host, "tournament").text("tournament")));
    scene.close(host);
  }
  CHECK(scene.rig.service().census().players == 100);
}

TEST_CASE_FIXTURE(Cups, "large tournaments share a rate of broadcasts, and each change is still told") {
  std::vector<ConnectionId> entrants(128);
  for (ConnectionId& entrant : entrants) entrant = greet();
  std::size_t bytes = 0;
  const auto usual = std::exchange(rig.on_send, nullptr);
  std::set<std::string> told;
  for (int cup = 0; cup < 20; ++cup) {
    rig.on_send = usual;
    host = greet();
    const std::string id = open({});
    rig.on_send = [](ConnectionId /*connection*/, std::string_view /*text*/) {};
    for (const ConnectionId entrant : entrants) act("enter", id, entrant);
    wait(1s);
  }
  rig.on_send = [&](ConnectionId connection, std::string_view text) {
    bytes += text.size();
    if (connection == entrants.back()) told.insert(Heard(text).text("tournament"));
  };
  ask(entrants.front(), R"({"type":"rename","name":"Ada"})");
  CHECK(told.size() == 1);
  for (int step = 0; step < 50; ++step) wait(10ms);
  CHECK(bytes < 30'000'000);
  wait(2s);
  CHECK(told.size() == 20);
}

}  // namespace
}  // namespace inarow::testing
