// The owner's acts and erasure, crossing loads, commits, outages and crashes.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include "tests/server/audit.hpp"
#include "tests/server/careless_clients.hpp"
#include "tests/server/scene.hpp"

namespace inarow::testing {
namespace {

using Kind = ActOnPlayer::Kind;

#ifdef NDEBUG
constexpr std::uint64_t owner_seeds = 100;
#else
constexpr std::uint64_t owner_seeds = 10;
#endif

class OwnedWorld {
 public:
  explicit OwnedWorld(std::uint64_t seed) : rig_({}, seed), dice_(seed) {
    rig_.on_send = [this](ConnectionId connection, std::string_view text) {
      const Heard message(text);
      audit_.hear(connection, message);
      clients_.hear(connection, message);
      expect_no_erased_name(message.root);
      if (message.text("type") == "welcome")
        players_[connection] = message.root.member("player")->member("id")->text;
      if (message.text("type") == "erased") erased_.insert(players_.at(connection));
    };
  }

  // Returns how often an erased player was shown to someone.
  int run() {
    for (int step = 0; step < 1500; ++step) {
      act();
      if (dice_.chance(60)) rig_.flush();
      if (rig_.is_committing()) disturb_disk();
      for (const ConnectionId connection : std::exchange(rig_.expelled, {})) close_tab(connection);
    }
    rig_.settle();
    expect(unanswered_ == 0, "an act is unanswered");
    check_store();
    return erased_cards_;
  }

 private:
  void act() {
    const int roll = dice_.below(1000);
    if (roll < 3) return crash();
    if (roll < 40) return rig_.pass(Millis(dice_.below(2000)));
    if (roll < 60 && !clients_.players().empty()) return act_as_owner();
    const std::vector<ConnectionId> open = clients_.connections();
    if (open.size() < 3 || (roll < 110 && open.size() < 8)) return clients_.open_tab(rig_.connect());
    const ConnectionId connection = dice_.any(open);
    if (roll < 125) return close_tab(connection);
    if (!rig_.is_paused(connection))
      rig_.say(connection, roll < 129 ? R"({"type":"erase"})" : clients_.next_request(connection));
  }

  void act_as_owner() {
    static constexpr std::array kinds{Kind::rename, Kind::unlock, Kind::ban,  Kind::unban,
                                      Kind::unban,  Kind::unban,  Kind::erase};
    const std::string player = dice_.any(clients_.players());
    const Kind kind = dice_.any(kinds);
    if (dice_.chance(10) && !clients_.tournaments().empty()) {
      return order(EndTournament{parse_id_as<TournamentId>(clients_.tournaments().back()).value()});
    }
    if (dice_.chance(3)) {
      for (const bool banned : {true, false})
        order(AddressBan{AddressRange::parse("192.0.2.0/24").value(), banned});
    }
    order(ActOnPlayer{kind, parse_id_as<PlayerId>(player).value(), "Chosen"},
          kind == Kind::erase ? player : "");
  }

  void order(OwnerAct act, const std::string& erases = "") {
    ++unanswered_;
    const auto answer = [this, erases](const Refused& refusal) {
      --unanswered_;
      if (!refusal && !erases.empty()) erased_.insert(erases);
    };
    rig_.service().act_for_owner(std::move(act), answer, rig_.now());
  }

  void close_tab(ConnectionId connection) {
    rig_.disconnect(connection);
    clients_.close_tab(connection);
  }

  void disturb_disk() {
    if (dice_.chance(2)) rig_.fail();
    if (dice_.chance(10)) rig_.write();
    if (!dice_.chance(40)) return;
    if (dice_.chance(5) && rig_.service().storage_works()) return rig_.commit_without_reading();
    rig_.commit();
  }

  void crash() {
    clients_.close_all_tabs();
    unanswered_ = 0;
    rig_.crash();
    check_store();
  }

  // NOLINTNEXTLINE(misc-no-recursion): a message is only a few levels deep.
  void expect_no_erased_name(const JsonValue& value) {
    if (const JsonValue* id = value.member("id"); id != nullptr && erased_.contains(id->text)) {
      expect(value.member("name")->text.starts_with("Erased player"), "an erased name was told");
      ++erased_cards_;
    }
    for (const JsonValue& item : value.items) expect_no_erased_name(item);
  }

  void check_store() {
    audit_.check(rig_.disk());
    for (const std::string& id : clients_.players()) {
      const PlayerId player = parse_id_as<PlayerId>(id).value();
      const Loaded loaded = rig_.database().load({.players_with_games = {player}});
      const StoredPlayer& stored = loaded.players.at(player.number);
      expect(stored.erased || !erased_.contains(id), "an announced erasure is lost");
      expect(!stored.erased || stored.ratings.empty(), "an erased player has a rating");
      expect(stored.may_play() || loaded.games.empty(), "a removed player has a game or an offer");
    }
  }

  Rig rig_;
  Dice dice_;
  Audit audit_;
  CarelessClients clients_{dice_};
  std::map<ConnectionId, std::string> players_;
  std::set<std::string> erased_;  // and announced
  int unanswered_ = 0;
  int erased_cards_ = 0;
};

TEST_CASE("simulated bans, renames and erasures lose nothing, and leave no name and no game behind") {
  int erased_cards = 0;
  for (std::uint64_t seed = 1; seed <= owner_seeds; ++seed) {
    try {
      erased_cards += OwnedWorld(seed).run();
    } catch (const std::exception& violation) {
      FAIL(fmt::format("seed {}: {}", seed, violation.what()));
    }
  }
  CHECK(erased_cards > 0);
}

TEST_CASE_FIXTURE(
    Scene, "a tournament or a login that was being read during an erasure does not bring the player back") {
  x = greet();
  o = greet();
  ask(x, R"({"type":"rename","name":"Vanish"})");
  ask(x, R"({"type":"tournament_create","name":"Vanish's cup"})");
  const std::string id = latest(x, "tournament").text("tournament");
  const auto on_cup = [&](std::string_view verb) {
    return fmt::format(R"({{"type":"tournament_{}","tournament":"{}"}})", verb, id);
  };
  for (const std::string_view verb : {"enter", "cancel"}) ask(x, on_cup(verb));
  wait(std::chrono::hours(1));

  const ConnectionId tab = rig.connect();
  rig.say(tab, hello_of(x));
  rig.say(o, on_cup("watch"));
  rig.flush();
  REQUIRE(rig.is_paused(o));
  ask(x, R"({"type":"erase"})");
  const Heard& cup = latest(o, "tournament");
  CHECK(cup.text("name") == "Tournament");
  CHECK(cup.root.member("standings")->items.at(0).member("player")->member("name")->text == "Erased player");
  CHECK(types_heard(tab) == "bad_token");
}

TEST_CASE("setting the date forward under a running server deletes no game") {
  Scene scene({.keep_games = std::chrono::days(30)});
  std::int64_t from_unix_ms = 0;
  scene.rig.on_hand_over = [&](const Batch& batch) {
    if (batch.retention) from_unix_ms = batch.retention->from_unix_ms;
  };
  const std::int64_t game_ended = scene.rig.now().unix_ms;
  scene.rig.shift_date(std::chrono::days(400));
  scene.wait(std::chrono::days(29));
  CHECK(from_unix_ms > 0);
  CHECK(from_unix_ms < game_ended);
  scene.wait(std::chrono::days(2));
  CHECK(from_unix_ms > game_ended);
}

}  // namespace
}  // namespace inarow::testing
