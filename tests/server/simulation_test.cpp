// Careless clients on a bad network and a failing disk. INAROW_SEED=N replays one seed.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "tests/server/audit.hpp"

namespace inarow::testing {
namespace {

using namespace std::chrono_literals;

constexpr int steps = 1500;
#ifdef NDEBUG
constexpr std::uint64_t seeds = 300;
#else
constexpr std::uint64_t seeds = 25;
#endif

struct Tab {
  std::size_t person = 0;
  bool greeted = false;
  std::map<std::string, int> my_turn;  // game → ply
  std::string last_move = "{}";
};

class World {
 public:
  World(std::uint64_t seed, bool tells_before_commit) : rig_({}, seed), random_(seed) {
    rig_.tells_before_commit = tells_before_commit;
    rig_.on_send = [this](ConnectionId connection, std::string_view text) { hear(connection, Heard(text)); };
  }

  const Audit& run() {
    for (int step = 0; step < steps; ++step) {
      act();
      if (chance(60)) rig_.flush();
      if (rig_.is_committing()) disturb_disk();
    }
    wind_down();
    return audit_;
  }

 private:
  int below(std::size_t bound) { return static_cast<int>(random_() % bound); }
  bool chance(int percent) { return below(100) < percent; }

  template <class Items>
  auto& any(Items& items) {
    return *std::next(items.begin(), below(items.size()));
  }

  std::string recent(const std::vector<std::string>& ids) {
    return ids.empty() ? "" : ids[ids.size() - 1 - below(std::min<std::size_t>(ids.size(), 5))];
  }

  static void remember(std::vector<std::string>& ids, const std::string& id) {
    if (std::ranges::count(ids, id) == 0) ids.push_back(id);
  }

  void hear(ConnectionId connection, const Heard& message) {
    audit_.hear(connection, message);
    const auto found = tabs_.find(connection);
    if (found == tabs_.end()) return;
    Tab& tab = found->second;
    const std::string type = message.text("type");
    const std::string game = message.text("game");
    if (type == "welcome") {
      tab.greeted = true;
      tokens_.at(tab.person) = message.text("token");
    }
    if (type == "tournament") remember(tournaments_, message.text("tournament"));
    if (type == "state") {
      remember(games_, game);
      sides_[{connection, game}] = message.text("you");
    }
    if (type != "state" && type != "moved" && type != "over") return;
    tab.my_turn.erase(game);
    const std::string turn = message.text("turn");
    if (!turn.empty() && turn == sides_[{connection, game}]) tab.my_turn[game] = message.number({"ply"});
  }

  void act() {
    const int roll = below(1000);
    if (roll < 4) return crash();
    if (roll < 50) return rig_.pass(chance(90) ? Millis(below(2000)) : Millis(below(200'000)));
    if (roll < 80) return finish_a_search();
    if (tabs_.size() < 3 || (roll < 110 && tabs_.size() < 8)) return open_tab();
    auto& [connection, tab] = any(tabs_);
    if (roll < 125) return close_tab(connection);
    if (rig_.is_paused(connection)) return;
    rig_.say(connection, tab.greeted ? request_of(tab) : hello_of(tab));
  }

  void open_tab() { tabs_[rig_.connect()].person = below(tokens_.size()); }

  void close_tab(ConnectionId connection) {
    rig_.disconnect(connection);
    tabs_.erase(connection);
  }

  std::string hello_of(const Tab& tab) {
    const std::string& token = tokens_.at(tab.person);
    return token.empty() ? R"({"type":"hello"})" : fmt::format(R"({{"type":"hello","token":"{}"}})", token);
  }

  std::string request_of(Tab& tab) {
    if (chance(4)) return tab.last_move;
    if (!tab.my_turn.empty() && chance(88)) {
      const auto& [game, ply] = any(tab.my_turn);
      const int cell = below(9);
      return tab.last_move = fmt::format(R"({{"type":"move","game":"{}","row":{},"col":{},"ply":{}}})", game,
                                         cell / 3, cell % 3, ply + 1);
    }
    static constexpr auto settings = words(R"("rated":true)", R"("rated":true,"time":{"move_ms":3000})",
                                           R"("time":{"initial_ms":9000,"increment_ms":500})");
    static constexpr auto starts =
        words(R"("seek")", R"("seek")", R"("create")", R"("create","opponent":"easy")");
    static constexpr auto on_games =
        words(R"("join")", R"("join")", R"("watch")", R"("unwatch")", R"("resign")", R"("cancel")",
              R"("offer","what":"draw")", R"("offer","what":"draw")", R"("offer","what":"rematch")",
              R"("offer","what":"rematch")", R"("decline","what":"draw")", R"("decline","what":"rematch")");
    static constexpr auto on_tournaments = words("enter", "enter", "enter", "start", "start", "start",
                                                 "pause", "resume", "resume", "leave", "watch");
    if (chance(1)) return fmt::format(R"({{"type":"tournament_create","name":"Cup",{}}})", any(settings));
    if (chance(25) && !tournaments_.empty()) {
      return fmt::format(R"({{"type":"tournament_{}","tournament":"{}"}})", any(on_tournaments),
                         tournaments_.back());
    }
    if (chance(15)) {
      const std::string_view start = any(starts);
      return fmt::format(R"({{"type":{},{}}})", start, any(settings));
    }
    const std::string game = recent(games_);
    return fmt::format(R"({{"type":{},"game":"{}"}})", any(on_games), game);
  }

  // Some searches starve, and some come back with a taken cell.
  void finish_a_search() {
    if (rig_.searches.empty()) return;
    const SearchJob job = rig_.searches.front();
    rig_.searches.pop_front();
    if (chance(80))
      rig_.service().searched({job.game, job.ticket, Cell{below(3), below(3)}, chance(30)}, rig_.now());
  }

  void disturb_disk() {
    if (chance(2)) rig_.fail();
    if (chance(10)) rig_.write();
    if (chance(rig_.service().storage_works() ? 50 : 15)) rig_.commit();
  }

  void crash() {
    tabs_.clear();
    rig_.crash();
    audit_.check(rig_.database());
  }

  void wind_down() {
    rig_.settle();
    for (const auto& [connection, tab] : tabs_)
      expect(!rig_.is_paused(connection), "a request is unanswered");
    while (!tabs_.empty()) close_tab(tabs_.begin()->first);
    for (int day = 0; day < 12; ++day) {
      rig_.settle();
      rig_.pass(24h);
    }
    rig_.settle();
    audit_.check(rig_.database());

    const Census left = rig_.service().census();
    expect(left.rooms == 0 && left.seeks == 0 && left.timers == 0, "rooms, seeks or timers were left behind");
    expect(rig_.database().integer("SELECT count(*) FROM games WHERE status < 2") == 0, "a game never ended");
    // A paused tournament waits for its host, and keeps its players in memory.
    const bool paused = rig_.database().integer("SELECT count(*) FROM tournaments WHERE NOT finished") > 0;
    expect(paused || left.players == 0, "players were left in memory");
  }

  Rig rig_;
  Audit audit_;
  std::mt19937_64 random_;
  std::array<std::string, 5> tokens_;
  std::map<ConnectionId, Tab> tabs_;
  std::map<std::pair<ConnectionId, std::string>, std::string> sides_;
  std::vector<std::string> games_;
  std::vector<std::string> tournaments_;
};

TEST_CASE("simulated drops, duplicates, time-outs, failed commits and crashes lose nothing") {
  const char* chosen = std::getenv("INAROW_SEED");
  const std::uint64_t first = chosen != nullptr ? std::stoull(chosen) : 1;
  std::map<std::string, int> reasons;
  for (std::uint64_t seed = first; seed < first + (chosen != nullptr ? 1 : seeds); ++seed) {
    try {
      World world(seed, false);
      for (const auto& [reason, count] : world.run().reasons()) reasons[reason] += count;
    } catch (const std::exception& violation) {
      FAIL(fmt::format("INAROW_SEED={}: {}", seed, violation.what()));
    }
  }
  if (chosen != nullptr) return;
  for (const std::string_view reason : words_of(Reason{})) {
    INFO(std::string(reason));
    CHECK(reasons[std::string(reason)] > 0);
  }
}

TEST_CASE("the simulation catches a server that tells before it commits") {
  int caught = 0;
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    try {
      World(seed, true).run();
    } catch (const std::runtime_error& violation) {
      if (std::string_view(violation.what()).starts_with("an announced")) ++caught;
    }
  }
  CHECK(caught >= 8);
}

}  // namespace
}  // namespace inarow::testing
