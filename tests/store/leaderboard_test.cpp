// Leaderboards: their order as days pass, and what they cost.
#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "server/play/players/glicko.hpp"
#include "tests/store/sample_database.hpp"

namespace inarow::testing {
namespace {

constexpr Rules gomoku{15, 5};
constexpr std::int64_t day = 86'400'000;
constexpr std::int64_t this_day = 20'000 * day;

class Ratings : public SampleDatabase {
 public:
  void rate(bool bot, Rating rating, std::int64_t unix_ms = this_day, Rules variant = gomoku) {
    const StoredPlayer player{
        player_id(101 + std::ssize(players)), "Rated", bot, {{variant, rating, unix_ms}}};
    players.push_back(player);
    batch.players.push_back({player});
  }

  Numbers leaders(const LeaderboardQuery& query, std::int64_t unix_ms = this_day) {
    Numbers numbers;
    for (const Leader& leader : database.leaderboard(query, unix_ms).leaders)
      numbers.push_back(value_of(leader.player.id.number));
    return numbers;
  }

  std::vector<StoredPlayer> players;
};

TEST_CASE_FIXTURE(Ratings, "a leaderboard holds one variant, best first and then oldest first") {
  rate(true, {1600});
  rate(false, {1600});
  rate(true, {1400});
  rate(false, {1700});
  rate(true, {1900}, this_day, {15, 5, Rule::exact});
  write();
  CHECK(leaders({gomoku, std::nullopt, 9}) == Numbers{104, 101, 102, 103});
  CHECK(leaders({gomoku, std::nullopt, 2}) == Numbers{104, 101});
  CHECK(leaders({gomoku, true, 9}) == Numbers{101, 103});
  CHECK(leaders({gomoku, false, 9}) == Numbers{104, 102});
  CHECK(leaders({{15, 5, Rule::exact}, std::nullopt, 9}) == Numbers{105});
  CHECK(leaders({Rules{19, 5}, std::nullopt, 9}).empty());
}

TEST_CASE_FIXTURE(Ratings,
                  "the established rank first, by Glicko-2's own arithmetic, wherever the date jumps") {
  std::mt19937 random(5);
  const auto between = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  for (int player = 0; player < 300; ++player) {
    rate(random() % 2 == 0, {std::round(between(1400, 1600)), between(40, 130), between(0.04, 0.1)},
         this_day - std::llround(between(0, 60 * day)));
  }
  write();
  for (const std::int64_t days : {0, 400, 1, 30, -100, 60, 90}) {
    const std::int64_t date = this_day + days * day;
    for (const auto bots : {std::optional<bool>(), std::optional(true), std::optional(false)}) {
      std::vector<std::tuple<bool, double, PlayerNumber, double>> expected;
      for (const StoredPlayer& player : players) {
        const Rating now = after_absence(player.ratings[0].rating, date - player.ratings[0].unix_ms);
        if (bots != !player.bot)
          expected.emplace_back(now.provisional(), -now.value, player.id.number, now.deviation);
      }
      std::ranges::sort(expected);
      for (const int limit : {100, 37}) {
        decltype(expected) found;
        // The same player is asked for with every page, and is on only one of them.
        const std::size_t sought = random() % expected.size();
        LeaderboardQuery query{
            gomoku, bots, limit, {}, player_id(value_of(std::get<PlayerNumber>(expected[sought])))};
        do {
          const LeaderPage page = database.leaderboard(query, date + day / 2);
          for (const auto& [player, rating, rank] : page.leaders) {
            found.emplace_back(rating.provisional(), -rating.value, player.id.number, rating.deviation);
            REQUIRE(rank == std::ssize(found));
          }
          REQUIRE(page.player.value().rank == static_cast<std::int64_t>(sought) + 1);
          query.after = page.next;
        } while (query.after);
        REQUIRE((found == expected));
      }
    }
  }
}

TEST_CASE_FIXTURE(Ratings, "a small variant's ranks are fresh, and a large one's are read once a minute") {
  const auto rank_at = [&](std::int64_t unix_ms) {
    return database.profile(player_id(101), unix_ms).ratings.at(0).rank;
  };
  const auto add_betters = [&](int count) {
    for (int player = 0; player < count; ++player) rate(player % 2 == 0, {1600});
    write();
  };
  rate(false, {1500});
  add_betters(1);
  CHECK(rank_at(this_day) == 2);
  add_betters(2000);
  CHECK(rank_at(this_day) == 2002);
  add_betters(1);
  CHECK(steps_of([&] { CHECK(rank_at(this_day + 59'000) == 2002); }) < 500);
  CHECK(rank_at(this_day + 60'000) == 2003);
  add_betters(1);
  CHECK(rank_at(this_day - day) == 2004);
}

TEST_CASE_FIXTURE(Ratings, "a leaderboard takes no more steps as more players are rated") {
  Rating crowd{2000, 60};
  bool crowd_of_bots = true;
  SUBCASE("established bots") {}
  SUBCASE("provisional people") {
    crowd.deviation = 290;
    crowd_of_bots = false;
  }
  const auto add_crowd = [&](int count) {
    for (int player = 0; player < count; ++player) rate(crowd_of_bots, crowd);
    write();
  };
  const auto ask = [&] {
    for (const std::int64_t date : {this_day, this_day + 400 * day}) {
      for (const auto bots : {std::optional<bool>(), std::optional(true), std::optional(false)}) {
        leaders({gomoku, bots, 20}, date);
      }
    }
  };
  for (int player = 0; player < 3; ++player) rate(false, {1500, 60});
  add_crowd(30);
  ask();
  const auto steps = steps_of(ask);
  add_crowd(5000);
  CHECK(steps_of(ask) <= steps);
  CHECK(leaders({gomoku, false, 3}) == Numbers{101, 102, 103});
}

}  // namespace
}  // namespace inarow::testing
