#include <atomic>
#include <functional>
#include <vector>

#include <doctest/doctest.h>

#include "tests/engine/playing.hpp"

namespace inarow::testing {
namespace {

using namespace search;
using namespace std::chrono_literals;

constexpr std::int64_t node_limit = 2000;
// Limits are checked only every few positions, and a series of forced moves is played to its end.
constexpr int max_overshoot = 4 * BudgetTracker::nodes_per_check;
// Each budget also ends here, so that a search that ignores its limit fails the test and does not hang.
constexpr std::int64_t last_resort = 20 * node_limit;

// Neither a move nor a review is finished here before the last resort.
const std::vector<Cell> unsettled_opening{{6, 8}, {7, 10}, {7, 13}, {6, 9}, {5, 8}, {5, 10}, {5, 9}, {7, 11}};

// Asks for a move, a review, an analysis and a mark, each from a new searcher under the budget made for it.
void check_ends_at_limit(const std::function<Budget(const Searcher&)>& budget_for) {
  const auto check_positions = [](const Searcher& searcher, std::int64_t at_least) {
    CHECK(searcher.nodes_searched() >= at_least);
    CHECK(searcher.nodes_searched() <= node_limit + max_overshoot);
  };
  for (const int size : {15, 100}) {
    CAPTURE(size);
    const Game game = game_after({size, 5}, unsettled_opening);

    Searcher player;
    const Cell move = player.choose(game.rules(), game.moves(), Level::hard, budget_for(player), 1);
    CHECK_FALSE(game.check(game.turn(), move));
    check_positions(player, node_limit);

    Searcher reviewer;
    const auto reviews = reviewer.review(game.rules(), game.moves(), budget_for(reviewer));
    CHECK(reviews.size() == game.moves().size() + 1);
    // These three may stop short, since they count other work as positions too.
    check_positions(reviewer, 1);

    Searcher analyst;
    CHECK_FALSE(analyst.analyse(game.rules(), game.moves(), budget_for(analyst)).line.empty());
    check_positions(analyst, 1);

    Searcher opener;
    const auto marks = std::span(unsettled_opening).first(4);
    const Cell mark = opener.lay(game.rules(), marks, Level::hard, budget_for(opener), 1);
    CHECK_FALSE(game_after(game.rules(), marks).check(Side::x, mark));
    check_positions(opener, 1);
  }
}

TEST_CASE("a search ends at its deadline, on a clock that ticks once a position") {
  check_ends_at_limit([](const Searcher& searcher) {
    const Budget::TimePoint start;
    return Budget{.deadline = start + node_limit * 1ms, .nodes = last_resort, .now = [start, &searcher] {
                    return start + searcher.nodes_searched() * 1ms;
                  }};
  });
}

TEST_CASE("a search ends when it is stopped") {
  std::atomic<bool> stop = false;
  check_ends_at_limit([&stop](const Searcher& searcher) {
    stop = false;
    Budget budget = nodes(last_resort);
    budget.stop = &stop;
    // Reading the clock is the only call that a search makes to its caller, so the flag is set from there.
    budget.now = [&stop, &searcher] {
      stop = searcher.nodes_searched() >= node_limit;
      return Budget::TimePoint{};
    };
    return budget;
  });
}

TEST_CASE("a search ends at its limit of positions") {
  check_ends_at_limit([](const Searcher& searcher) {
    Budget budget = nodes(node_limit);
    // Here the last resort has to be the deadline.
    budget.now = [&searcher] {
      return searcher.nodes_searched() < last_resort ? Budget::TimePoint{} : Budget::TimePoint::max();
    };
    return budget;
  });
}

TEST_CASE("the whole of an endless budget is endless, and a part of a spent one is spent") {
  BudgetTracker endless({.deadline = Budget::TimePoint::max()});
  CHECK_FALSE(endless.with_fraction_of_rest(1).expired());
  BudgetTracker budget(nodes(10));
  budget.charge(10);
  CHECK(budget.with_node_limit(5).expired());
}

TEST_CASE("by default a deadline is on the steady clock") {
  CHECK(BudgetTracker(within(0ms)).expired());
  CHECK_FALSE(BudgetTracker(within(24h)).expired());
}

TEST_CASE("thinking leaves time on every clock") {
  CHECK(think_time(std::nullopt) > 500ms);
  CHECK(think_time(std::nullopt) <= 1s);
  for (const auto remaining : {1ms, 40ms, 100ms, 1000ms, 60'000ms, 86'400'000ms}) {
    for (const TimeLeft clock : {TimeLeft{remaining}, {remaining, 30s}, {remaining, 0s, true}}) {
      CHECK(think_time(clock) >= 0ms);
      CHECK(think_time(clock) < remaining);
      CHECK(think_time(clock) <= 3s);
    }
  }
  CHECK(think_time(TimeLeft{-5ms}) == 0ms);
  CHECK(think_time(TimeLeft{1s, 0s, true}) > 700ms);
  auto remaining = 10'000ms;
  for (int move = 0; move < 113; ++move) remaining -= think_time(TimeLeft{remaining});
  CHECK(remaining > 50ms);
}

}  // namespace
}  // namespace inarow::testing
