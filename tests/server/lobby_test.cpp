// What turns on time in finding an opponent: the lobby's rounds, live games, old offers, and take-backs'
// clocks.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include "tests/server/scene.hpp"

namespace inarow::testing {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view watch_lobby = R"({"type":"lobby_watch"})";

std::string seek_on(int size) { return fmt::format(R"({{"type":"seek","size":{}}})", size); }

std::string offer(const Scene& scene, std::string_view what) {
  return fmt::format(R"({{"type":"offer","game":"{}","what":"{}"}})", scene.game, what);
}

TEST_CASE_FIXTURE(Scene,
                  "the lobby merges quick changes, tells the last, and is silent while nothing changes") {
  const ConnectionId watcher = greet();
  const ConnectionId seeker = greet();
  ask(watcher, watch_lobby);
  heard.clear();
  for (int size = 3; size < 23; ++size) {
    ask(seeker, seek_on(size));
    wait(10ms);
  }
  CHECK(types_heard(watcher) == "lobby");
  wait(300ms);
  CHECK(latest(watcher, "lobby").root.member("seeks")->items.at(0).member("size")->whole() == 22);
  wait(10s);
  CHECK(types_heard(watcher) == "lobby lobby");
  CHECK(rig.service().census().timers == 0);
}

TEST_CASE_FIXTURE(Scene,
                  "a crowd is told a hundred at a time, and all hear of a change made during the round") {
  std::vector<ConnectionId> crowd(250);
  for (ConnectionId& watcher : crowd) watcher = greet();
  for (const ConnectionId watcher : crowd) ask(watcher, watch_lobby);
  heard.clear();
  ask(crowd[0], seek_on(4));
  CHECK(heard.size() == 100);
  close(crowd[100]);
  crowd.erase(crowd.begin() + 100);
  for (int step = 0; step < 30; ++step) wait(30ms);
  for (const ConnectionId watcher : crowd) REQUIRE(latest(watcher, "lobby").number({"online"}) == 249);
}

TEST_CASE_FIXTURE(Scene, "one address cannot fill the lobby's list, and people come before bots") {
  const auto seek_from = [&](const std::string& address, bool bot, int size) {
    const ConnectionId seeker = rig.connect(address);
    ask(seeker, fmt::format(R"({{"type":"hello","bot":{}}})", bot));
    ask(seeker, seek_on(size));
  };
  const ConnectionId watcher = greet();
  const auto sizes_listed = [&] {
    ask(watcher, watch_lobby);
    std::vector<int> sizes;
    for (const JsonValue& seek : latest(watcher, "lobby").root.member("seeks")->items) {
      sizes.push_back(seek.member("size")->whole().value());
    }
    return sizes;
  };
  seek_from("192.0.2.7", true, 3);
  seek_from("192.0.2.8", false, 4);
  CHECK(sizes_listed() == std::vector{4, 3});
  for (int size = 5; size < 70; ++size) seek_from("192.0.2.8", false, size);
  seek_from("192.0.2.9", false, 99);
  const std::vector<int> sizes = sizes_listed();
  CHECK(sizes.size() == 50);
  CHECK(sizes.back() == 99);
  CHECK(latest(watcher, "lobby").number({"seek_count"}) == 68);
}

TEST_CASE_FIXTURE(Scene,
                  "a game is live until it has been quiet for five minutes, and a lively one comes first") {
  const auto live = [&] {
    std::vector<std::string> games;
    for (const GameId id : rig.service().live_games(6)) games.push_back(to_string(id));
    return games;
  };
  invite(R"("size":3)");
  const std::string older = game;
  const ConnectionId mover = x;
  const std::string first_move = move(0, 0);
  invite(R"("size":3)");
  CHECK(live() == std::vector{game, older});
  wait(4min);
  ask(mover, first_move);
  CHECK(live() == std::vector{older, game});
  wait(2min);
  CHECK(live() == std::vector{older});
}

TEST_CASE_FIXTURE(TimedGame, "a rematch offer is news for an hour, or for as long as its maker is here") {
  ask(x, about("resign"));
  ask(x, offer(*this, "rematch"));
  const auto is_told = [&] { return latest(log_in(o), "welcome").root.member("rematch_offers") != nullptr; };
  close(x);
  CHECK(rig.service().census().rooms == 0);
  CHECK(is_told());
  wait(61min);
  CHECK_FALSE(is_told());
  log_in(x);
  CHECK(is_told());
}

TEST_CASE_FIXTURE(TimedGame, "a take-back keeps the time that was used, and starts the asker's clock") {
  ask(x, move(0, 1));
  ask(x, offer(*this, "takeback"));
  wait(3s);
  ask(o, offer(*this, "takeback"));
  CHECK(latest(x, "state").number({"clock", "x"}) == 11'000);
  CHECK(latest(x, "state").number({"clock", "o"}) == 7000);
  wait(10'999ms);
  CHECK(types_heard(o) == "moved offered state");
  wait(1ms);
  CHECK(latest(o, "over").text("result") == "o");
}

TEST_CASE_FIXTURE(Scene, "the computer's answer to a move that was taken back is never played") {
  x = greet();
  ask(x, R"({"type":"create","opponent":"easy"})");
  game = latest(x, "state").text("game");
  ask(x, move(0, 0));
  ask(x, offer(*this, "takeback"));
  ask(x, move(2, 2));
  REQUIRE(rig.searches.size() == 2);
  for (int col = 0; const SearchJob& job : rig.searches) {
    rig.service().searched({job.game, job.ticket, Cell{1, col++}}, rig.now());
  }
  rig.settle();
  CHECK(latest(x, "moved").number({"ply"}) == 2);
  CHECK(latest(x, "moved").number({"col"}) == 1);
}

}  // namespace
}  // namespace inarow::testing
