#include <doctest/doctest.h>

#include <deque>
#include <vector>

#include "server/net/fairness/account.hpp"
#include "server/net/fairness/urgency.hpp"

namespace inarow {
namespace {

using namespace std::chrono_literals;

// Addresses have a tenth of a thread, so they may use 100 ms at once.
struct Scene {
  explicit Scene(bool address_limits = true)
      : shares({.address_limits = address_limits, .address_share = 0.1}, [this] { ++delays; }) {}

  Account& connect(const std::string& address, Use use = Use::requests) {
    Account& account = accounts.emplace_back(shares);
    account.open(address, use, now);
    return account;
  }

  // A connection that has just made a request.
  Account& active(const std::string& address, Use use = Use::requests) {
    Account& account = connect(address, use);
    account.note_activity(now);
    return account;
  }

  // Asks again as soon as it has been served, and adds up what it gets.
  void keep_asking(Account& account, Duration cost, Duration& got) {
    account.wait(now, [this, &account, cost, &got] {
      account.charge(cost, now);
      got += cost;
      keep_asking(account, cost, got);
    });
  }

  void pass(Duration time) {
    const Instant end = now + time;
    for (auto wake = shares.next_wake(); wake && *wake <= end; wake = shares.next_wake()) {
      now = std::max(now, *wake);
      shares.serve(now);
    }
    now = end;
  }

  Instant now = Instant() + 1h;
  int delays = 0;
  FairShares shares;
  std::deque<Account> accounts;
};

TEST_CASE("a lone address keeps the whole server, and owes nothing when another comes") {
  Scene scene;
  Account& lone = scene.active("a");
  scene.active("a").charge(10s, scene.now);
  CHECK(lone.may_go(scene.now));
  scene.active("b");
  CHECK(lone.may_go(scene.now));
}

TEST_CASE("an address over its share waits for as long as another is active, and nobody else does") {
  Scene scene;
  Account& other = scene.active("b");
  scene.pass(FairShares::active_time - 1s);
  Account& heavy = scene.active("a");
  heavy.charge(90ms, scene.now);
  CHECK(heavy.may_go(scene.now));
  heavy.charge(400ms, scene.now);
  CHECK_FALSE(heavy.may_go(scene.now));
  CHECK(other.may_go(scene.now));
  CHECK(scene.connect("a", Use::queries).may_go(scene.now));
  CHECK(heavy.may_go(scene.now + 1s));
}

TEST_CASE("an address gets its share however many connections ask, and they get it evenly") {
  for (const std::size_t connections : {1, 10, 256}) {
    Scene scene;
    scene.active("b");
    std::vector<Duration> got(connections);
    for (Duration& each : got) scene.keep_asking(scene.active("a"), 1ms, each);
    scene.pass(20s);
    Duration total{};
    for (const Duration each : got) total += each;
    CHECK(total > 2080ms);
    CHECK(total < 2110ms);
    CHECK(std::ranges::max(got) - std::ranges::min(got) <= 1ms);
    CHECK(scene.delays > 0);
  }
}

TEST_CASE("connecting afresh does not clear an address's debt, which is only so long") {
  Scene scene;
  scene.active("b");
  Account& first = scene.active("a");
  first.charge(1h, scene.now);
  first.close(scene.now);
  for (int other = 0; other < 1000; ++other) scene.connect(std::to_string(other)).close(scene.now);
  CHECK(scene.shares.addresses() < 100);
  Account& second = scene.active("a");
  CHECK_FALSE(second.may_go(scene.now + 4s));
  CHECK(second.may_go(scene.now + 5s));
}

TEST_CASE("a light connection is served ahead of its address's heavy ones") {
  Scene scene;
  scene.active("b");
  Duration heavy_work{};
  for (int count = 0; count < 100; ++count) scene.keep_asking(scene.active("a"), 10ms, heavy_work);
  scene.pass(15s);

  const Duration when_asked = heavy_work;
  std::optional<Duration> when_served;
  scene.active("a").wait(scene.now, [&] { when_served = heavy_work; });
  scene.pass(1s);
  CHECK(when_served == when_asked);
}

TEST_CASE("a player's moves go ahead of a full line for ever, but a flood of moves does not") {
  Scene scene;
  Account& other = scene.active("b");
  Duration heavy_work{};
  scene.keep_asking(scene.active("a"), 300ms, heavy_work);
  Account& player = scene.active("a");
  for (int move = 0; move < 1000; ++move) {
    other.note_activity(scene.now);
    scene.pass(250ms);
    REQUIRE_FALSE(player.may_go(scene.now));
    REQUIRE(player.may_go_ahead(scene.now));
    player.charge(40us, scene.now, Went::ahead);
  }

  Account& flooder = scene.active("a");
  int moves = 0;
  for (; moves < 1000 && flooder.may_go_ahead(scene.now); ++moves)
    flooder.charge(40us, scene.now, Went::ahead);
  CHECK(moves > 50);
  CHECK(moves < 100);
}

TEST_CASE("going ahead is no way to have many games loaded") {
  Scene scene;
  scene.active("b");
  scene.active("a").charge(1s, scene.now);
  std::vector<Account*> loading;
  while (loading.size() < 100 && scene.connect("a").may_go_ahead(scene.now)) {
    loading.push_back(&scene.accounts.back());
    loading.back()->begin_job(scene.now, Went::ahead);
  }
  CHECK(loading.size() == 8);
  scene.pass(50ms);
  for (Account* account : loading) account->end_job(scene.now);
  for (const Account* account : loading) CHECK_FALSE(account->may_go_ahead(scene.now));
  CHECK(scene.connect("a").may_go_ahead(scene.now));
}

TEST_CASE("only what a player sends during a game is urgent") {
  CHECK(is_urgent(R"({"type":"move","game":"f4n8rj2tye7b","row":1,"col":1,"ply":1})"));
  CHECK(is_urgent(R"({"type":"offer","game":"f4n8rj2tye7b","what":"draw"})"));
  CHECK(is_urgent(R"({"type":"ping"})"));
  CHECK_FALSE(is_urgent(R"({"type":"ping"})" + std::string(1000, ' ')));
  CHECK_FALSE(is_urgent(R"({"type":"watch","game":"f4n8rj2tye7b"})"));
  CHECK_FALSE(is_urgent(R"({"type":"hello"})"));
  CHECK_FALSE(is_urgent("move"));
}

TEST_CASE("even a lone address has only two queries under way, and the rest go in order") {
  Scene scene;
  std::vector<int> begun;
  for (int query = 0; query < 5; ++query) {
    Account& account = scene.active("a", Use::queries);
    const auto begin = [&, query] {
      account.begin_job(scene.now);
      begun.push_back(query);
    };
    account.may_go(scene.now) ? begin() : account.wait(scene.now, begin);
  }
  scene.pass(1s);
  CHECK(begun == std::vector{0, 1});
  CHECK(scene.connect("b", Use::queries).may_go(scene.now));

  scene.accounts[2].close(scene.now);
  scene.accounts[0].close(scene.now);
  scene.pass(0s);
  CHECK(begun == std::vector{0, 1, 3});
  CHECK(scene.delays == 0);
}

TEST_CASE("an address pays for its own job, and not for waiting behind another's") {
  Scene scene;
  Account& heavy = scene.active("a");
  Account& light = scene.active("b");
  for (int round = 0; round < 2; ++round) {
    heavy.begin_job(scene.now);
    light.begin_job(scene.now);
    scene.pass(500ms);
    heavy.end_job(scene.now);
    scene.pass(1ms);
    light.end_job(scene.now);
  }
  CHECK_FALSE(heavy.may_go(scene.now));
  CHECK(light.may_go(scene.now));
}

TEST_CASE("an address does not pay for a stall that its job ran into") {
  Scene scene;
  scene.active("b");
  Account& unlucky = scene.active("a");
  unlucky.begin_job(scene.now);
  scene.pass(5s);
  unlucky.end_job(scene.now);
  CHECK(unlucky.may_go(scene.now));
}

TEST_CASE("an address whose loads are slow has them one at a time") {
  for (const auto& [took, expected] : {std::pair(1ms, 2), std::pair(50ms, 1)}) {
    Scene scene;
    scene.active("b");
    Account& first = scene.active("a");
    first.begin_job(scene.now);
    scene.pass(took);
    first.end_job(scene.now);
    int at_once = 0;
    for (; scene.connect("a").may_go(scene.now); ++at_once) scene.accounts.back().begin_job(scene.now);
    CHECK(at_once == expected);
  }
}

TEST_CASE("without limits by address, nothing is measured, kept or delayed") {
  Scene scene(false);
  scene.active("b");
  for (int count = 0; count < 100; ++count) {
    Account& account = scene.active("a");
    REQUIRE(account.may_go(scene.now));
    REQUIRE_FALSE(account.is_charged(scene.now));
    account.begin_job(scene.now);
    account.charge(1s, scene.now);
  }
  CHECK(scene.shares.addresses() == 0);
}

}  // namespace
}  // namespace inarow
