// Whole Swiss events with random results, withdrawals and late entries.
#include <doctest/doctest.h>

#include <algorithm>

#include "tests/pairing/brute_force.hpp"
#include "tests/pairing/random_results.hpp"

namespace inarow {
namespace {

// A sanitized build pairs large fields far more slowly.
#ifdef NDEBUG
constexpr std::size_t size_step = 1;
#else
constexpr std::size_t size_step = 63;
#endif

void withdraw(Entrants& entrants, std::size_t leaver) {
  entrants.erase(entrants.begin() + static_cast<std::ptrdiff_t>(leaver));
  for (SwissEntrant& entrant : entrants) {
    std::erase(entrant.met, leaver);
    for (std::size_t& opponent : entrant.met) opponent -= opponent > leaver ? 1 : 0;
  }
}

void come_and_go(Entrants& entrants, std::size_t most_entrants, std::mt19937& random) {
  while (entrants.size() > 2 && random() % 4 == 0) withdraw(entrants, random() % entrants.size());
  while (entrants.size() < most_entrants && random() % 4 == 0) entrants.emplace_back();
}

void check_rules(const SwissRound& round, const Entrants& entrants) {
  std::vector<int> appearances(entrants.size());
  std::ptrdiff_t repeats = 0;
  for (const auto [x, o] : round.pairs) {
    ++appearances.at(x);
    ++appearances.at(o);
    repeats += std::ranges::count(entrants[x].met, o);
  }
  if (round.bye) {
    ++appearances.at(*round.bye);
    CHECK_FALSE(entrants[*round.bye].had_bye);
  }
  CHECK(repeats == 0);
  CHECK(std::ranges::count(appearances, 1) == std::ssize(entrants));
}

// With opponents to spare, nothing stands in the way of the other aims.
void check_aims(const SwissRound& round, const Entrants& entrants) {
  const Shortfall shortfall = shortfall_of(round, entrants);
  CHECK(shortfall.side_breaches == 0);
  if (!round.bye) return;
  CHECK(std::ranges::none_of(entrants, [&](const SwissEntrant& entrant) {
    return !entrant.had_bye && entrant.half_points < shortfall.bye_half_points;
  }));
}

// Whether two pairs could trade opponents for closer scores, all keeping their sides.
bool has_better_trade(const SwissRound& round, const Entrants& entrants) {
  const auto may_meet = [&](std::size_t x, std::size_t o) {
    return std::ranges::count(entrants[x].met, o) == 0;
  };
  for (const SwissRound::Pair one : round.pairs) {
    for (const SwissRound::Pair another : round.pairs) {
      const bool crossed = entrants[one.x].half_points > entrants[another.x].half_points &&
                           entrants[one.o].half_points < entrants[another.o].half_points;
      if (crossed && may_meet(one.x, another.o) && may_meet(another.x, one.o)) return true;
    }
  }
  return false;
}

TEST_CASE("fields of 2 to 128 keep the rules") {
  std::mt19937 random;
  for (std::size_t size = 2; size <= 128; size += size_step) {
    CAPTURE(size);
    Entrants entrants(size);
    for (int rounds_left = 6; rounds_left >= 0; --rounds_left) {
      CAPTURE(rounds_left);
      const std::optional<SwissRound> round = pair_swiss_round(entrants, rounds_left);
      if (!round) {
        CHECK(all_rounds(entrants).empty());
        break;
      }
      check_rules(*round, entrants);
      if (entrants.size() >= 16) {
        check_aims(*round, entrants);
        CHECK_FALSE(has_better_trade(*round, entrants));
      }
      record_round(*round, entrants, random);
      come_and_go(entrants, 128, random);
    }
  }
}

TEST_CASE("a last round is paired whenever it can be, and no other pairing is better") {
  std::mt19937 random;
  int impossible = 0;
  int with_breaches = 0;
  for (int event = 0; event < 100; ++event) {
    CAPTURE(event);
    Entrants entrants(2 + event % 7);
    for (int played = 0; played < 10; ++played) {
      const std::optional<SwissRound> round = pair_swiss_round(entrants, 0);
      const std::vector<SwissRound> choices = all_rounds(entrants);
      REQUIRE(round.has_value() == !choices.empty());
      if (!round) {
        ++impossible;
        break;
      }
      check_rules(*round, entrants);
      const Shortfall shortfall = shortfall_of(*round, entrants);
      CHECK(std::ranges::none_of(
          choices, [&](const auto& choice) { return shortfall_of(choice, entrants) < shortfall; }));
      if (shortfall.side_breaches > 0) ++with_breaches;
      // Rounds chosen at random leave harder histories.
      record_round(event % 2 == 0 ? *round : choices[random() % choices.size()], entrants, random,
                   1 + event % 3);
      come_and_go(entrants, 8, random);
    }
  }
  CHECK(impossible > 10);
  CHECK(with_breaches > 10);
}

TEST_CASE("a round leaves room for the later ones whenever any could") {
  std::mt19937 random;
  for (int event = 0; event < 24; ++event) {
    CAPTURE(event);
    Entrants entrants(5 + event % 4);
    for (int rounds_left = 5; rounds_left >= 0; --rounds_left) {
      const std::optional<SwissRound> round = pair_swiss_round(entrants, rounds_left);
      if (!round) break;
      // Trying everything further ahead would take too long.
      const int ahead = std::min(rounds_left, 2);
      const bool could = can_play(entrants, 1 + ahead);
      record_round(*round, entrants, random);
      CHECK(can_play(entrants, ahead) == could);
      come_and_go(entrants, 8, random);
    }
  }
}

TEST_CASE("a Swiss can go on until everyone has met, and is the same each time") {
  std::mt19937 random;
  for (int event = 0; event < 16; ++event) {
    CAPTURE(event);
    const int size = 5 + event % 8;
    Entrants entrants(size);
    for (int rounds_left = size + size % 2 - 2; rounds_left >= 0; --rounds_left) {
      const std::optional<SwissRound> round = pair_swiss_round(entrants, rounds_left);
      REQUIRE(round);
      check_rules(*round, entrants);
      const SwissRound again = pair_swiss_round(entrants, rounds_left).value();
      CHECK(std::ranges::equal(round->pairs, again.pairs, [](auto one, auto another) {
        return one.x == another.x && one.o == another.o;
      }));
      record_round(*round, entrants, random);
    }
    CHECK_FALSE(pair_swiss_round(entrants, 0));
  }
}

}  // namespace
}  // namespace inarow
