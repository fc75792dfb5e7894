#include "server/opponents/search_pool.hpp"

#include <doctest/doctest.h>

#include <map>

#include "tests/opponents/inbox.hpp"

namespace inarow::testing {
namespace {

constexpr Duration for_ever = std::chrono::hours(24 * 365);
constexpr Rules tic_tac_toe;
constexpr Rules gomoku{.size = 15, .k = 5};

class Pool {
 public:
  // With nothing forced on a board of five or more, `hard` searches for as long as it may.
  std::uint64_t ask(const std::string& address, const Rules& rules, Level level, Duration think = for_ever,
                    Side side = Side::o) {
    pool_.think({.ticket = ++last_ticket_,
                 .rules = rules,
                 .moves = {{0, 0}},
                 .side = side,
                 .is_to_act = side == Side::o,
                 .level = level,
                 .address = address,
                 .think = think,
                 .useless_after = for_ever});
    return last_ticket_;
  }

  SearchResult answer_to(std::uint64_t ticket) {
    inbox_.run_until([&] { return results.contains(ticket); });
    return results.at(ticket);
  }

  std::map<std::uint64_t, SearchResult> results;

 private:
  std::uint64_t last_ticket_ = 0;
  Inbox inbox_;
  SearchPool pool_{1, inbox_.poster(),
                   [this](const SearchResult& result) { results[result.ticket] = result; }};
};

TEST_CASE("what needs no search is answered while the same address's search runs") {
  Pool pool;
  pool.ask("a", gomoku, Level::hard);
  CHECK(pool.answer_to(pool.ask("a", gomoku, Level::easy)).move);
  CHECK(pool.answer_to(pool.ask("a", {.size = 100, .k = 5}, Level::medium)).move);
  CHECK(pool.answer_to(pool.ask("a", {.size = 4, .k = 4}, Level::hard)).move);
  CHECK(pool.answer_to(pool.ask("a", tic_tac_toe, Level::hard)).move == Cell{1, 1});
  const SearchResult about_a_draw = pool.answer_to(pool.ask("a", gomoku, Level::hard, for_ever, Side::x));
  CHECK((!about_a_draw.move && !about_a_draw.accepts_draw));
  CHECK(pool.results.size() == 5);
}

TEST_CASE("a search waits for neither the running search nor the full queue of another address") {
  Pool pool;
  for (int count = 0; count < 3000; ++count) pool.ask("a", gomoku, Level::hard);
  CHECK(pool.answer_to(pool.ask("b", gomoku, Level::hard, Millis(10))).move);
  CHECK(pool.results.size() == 1);
}

TEST_CASE("a class behind one address has every search answered") {
  Pool pool;
  std::vector<std::uint64_t> tickets(30);
  for (auto& ticket : tickets) ticket = pool.ask("a", gomoku, Level::hard, Millis(50));
  for (const auto ticket : tickets) CHECK(pool.answer_to(ticket).move);
}

}  // namespace
}  // namespace inarow::testing
