// Lists of games: what they hold, and what they cost.
#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "tests/store/sample_database.hpp"

namespace inarow::testing {
namespace {

constexpr Rules free_gomoku{15, 5};
constexpr Rules exact_gomoku{15, 5, Rule::exact};

template <class Value>
using Choices = std::initializer_list<std::optional<Value>>;

// Random games that overlap, with a plain record of them that says what each list must hold.
class RandomHistory : public SampleDatabase {
 public:
  void play(int steps, bool may_compact) {
    for (int step = 0; step < steps; ++step) {
      if (random_() % 5 < 2) {
        create_game();
      } else if (!games_.empty()) {
        advance(1 + static_cast<std::int64_t>(random_() % games_.size()));
      }
      if (random_() % 4 == 0) write();
      if (may_compact && random_() % 8 == 0) write_and_compact();
    }
    write();
  }

  Numbers expected(const GameQuery& query) {
    Numbers numbers = query.order == GameOrder::ended ? ended_ : started_;
    // Only a player's own list keeps the order in which invitations were taken up.
    const bool by_number =
        query.order == GameOrder::started && (!query.player || query.status == Status::playing);
    if (by_number) std::ranges::sort(numbers);
    std::erase_if(numbers, [&](std::int64_t number) { return !games_.at(number).matches(query); });
    std::ranges::reverse(numbers);
    return numbers;
  }

 private:
  struct Game {
    BySide<std::int64_t> players;
    Settings settings;
    Status status = Status::waiting;
    std::optional<Result> result;

    [[nodiscard]] bool matches(const GameQuery& query) const {
      if (query.status.value_or(status) != status) return false;
      if (query.variant.value_or(settings.rules) != settings.rules) return false;
      if (query.rated.value_or(settings.rated) != settings.rated) return false;
      if (!query.player) return true;
      const Side side = player_id(players.x) == query.player ? Side::x : Side::o;
      if (player_id(players[side]) != query.player) return false;
      if (query.result == PlayerResult::won) return result == victory_of(side);
      if (query.result == PlayerResult::lost) return result == victory_of(other(side));
      return !query.result || result == Result::draw;
    }
  };

  void create_game() {
    const auto x = static_cast<std::int64_t>(random_() % 3);
    const auto o = static_cast<std::int64_t>((x + 1 + random_() % 2) % 3);
    const Game game{{11 + x, 11 + o},
                    {.rules = random_() % 2 == 0 ? free_gomoku : exact_gomoku, .rated = random_() % 2 == 0}};
    const bool is_invitation = random_() % 3 == 0;
    const auto number = create({game.players.x, is_invitation ? std::nullopt : std::optional(game.players.o)},
                               {.settings = game.settings});
    games_[number] = game;
    if (!is_invitation) start(number);
  }

  void start(std::int64_t number) {
    games_[number].status = Status::playing;
    started_.push_back(number);
  }

  void advance(std::int64_t number) {
    Game& game = games_[number];
    if (game.status == Status::over) return;
    if (game.status == Status::waiting && random_() % 4 != 0) {
      add(number, event::Joined{PlayerNumber{game.players.o}});
      return start(number);
    }
    if (game.status == Status::playing) ended_.push_back(number);
    game.status = Status::over;
    game.result = static_cast<Result>(random_() % 4);
    // The date may jump, and the order of ends must not follow it.
    add(number, event::Ended{.result = *game.result, .unix_ms = static_cast<std::int64_t>(random_() % 1000)});
  }

  std::mt19937 random_{3};
  std::map<std::int64_t, Game> games_;
  Numbers started_;
  Numbers ended_;
};

std::vector<GameQuery> every_kind_of_list(int limit) {
  std::vector<GameQuery> queries{{.limit = limit}};
  const auto vary = [&]<class Field>(Field GameQuery::* field,
                                     const std::vector<std::type_identity_t<Field>>& values) {
    for (GameQuery query : std::vector(queries)) {
      for (const Field& value : values) {
        query.*field = value;
        queries.push_back(query);
      }
    }
  };
  vary(&GameQuery::order, {GameOrder::ended});
  vary(&GameQuery::status, {Status::playing, Status::over});
  vary(&GameQuery::variant, {free_gomoku, Rules{19, 5}});
  vary(&GameQuery::player, {player_id(11), player_id(14)});
  return queries;
}

TEST_CASE_FIXTURE(RandomHistory, "pages hold each matching game once, in order, under every mix of filters") {
  std::size_t found = 0;
  const auto check = [&](const GameQuery& query) {
    const Numbers numbers = listed(query);
    REQUIRE(numbers == expected(query));
    found += numbers.size();
  };
  play(80, true);
  for (const int limit : {1, 3, 100}) {
    // These stay in the journal.
    play(20, false);
    for (GameQuery query : every_kind_of_list(limit)) {
      for (const auto rated : Choices<bool>{{}, true, false}) {
        query.rated = rated;
        query.result.reset();
        check(query);
        if (!query.player) continue;
        for (const auto result : {PlayerResult::won, PlayerResult::lost, PlayerResult::drew}) {
          query.result = result;
          check(query);
        }
      }
    }
  }
  CHECK(found > 1000);
}

TEST_CASE_FIXTURE(RandomHistory, "lists write nothing, and their cursors outlast a compaction") {
  for (GameQuery query : every_kind_of_list(2)) {
    play(10, false);
    const auto changes = backend->rows_written();
    const GamePage first = database.games(query);
    REQUIRE(backend->rows_written() == changes);
    if (!first.next) continue;
    database.compact();
    Numbers rest = expected(query);
    rest.erase(rest.begin(), rest.begin() + 2);
    query.cursor = first.next;
    REQUIRE(listed(query) == rest);
  }
}

TEST_CASE_FIXTURE(SampleDatabase, "a wrong secret, or a cursor from another list, finds nothing") {
  add_finished_games(1, {11, 12});
  add_finished_games(1, {12, 13});
  create({11, 12});
  write_and_compact();
  CHECK(listed({.player = PlayerId{PlayerNumber{11}, 8}}).empty());
  CHECK(listed({.game = GameId{GameNumber{1}, 8}}).empty());
  CHECK(listed({.player = player_id(11), .cursor = GameNumber{2}}).empty());
  CHECK(listed({.cursor = GameNumber{3}, .order = GameOrder::ended}).empty());
  CHECK(listed({.player = player_id(11), .cursor = GameNumber{3}, .order = GameOrder::ended}).empty());
}

TEST_CASE_FIXTURE(SampleDatabase, "a page gives up on a rare filter, and the next one goes on") {
  create({11, 12}, {.settings = {.rated = true}});
  add_finished_games(GameQuery::max_games_examined, {11, 12});
  write_and_compact();
  const GameQuery query{.player = player_id(11), .limit = 20, .rated = true};
  CHECK(database.games(query).games.empty());
  CHECK(listed(query) == Numbers{1});
}

TEST_CASE_FIXTURE(SampleDatabase, "a game reads as last committed, compacted or not") {
  create({11, 12});
  write_and_compact();
  add(1, event::Ended{});
  create({11, 12});
  write();
  CHECK(database.games({.game = game_id(1)}).games.at(0).status == Status::over);
  CHECK(listed({.game = game_id(2)}) == Numbers{2});
  CHECK(listed({.game = GameId{GameNumber{2}, 8}}).empty());
  CHECK(listed({.status = Status::playing}) == Numbers{2});
}

TEST_CASE_FIXTURE(SampleDatabase, "a damaged game is left out of its lists, and the others stay") {
  add_finished_games(3, {11, 12});
  write_and_compact();
  damage_games("number = 2");
  for (const GameOrder order : {GameOrder::started, GameOrder::ended}) {
    CHECK(listed({.order = order}) == Numbers{3, 1});
    CHECK(listed({.player = player_id(11), .order = order}) == Numbers{3, 1});
  }
}

TEST_CASE_FIXTURE(SampleDatabase, "queries and start-up take no more steps as the history grows") {
  const auto add_history = [&](int count) {
    add_finished_games(count, {12, 13});
    for (int bot = 0; bot < count; ++bot) {
      batch.players.push_back({{player_id(100 + bot), "Bot", true, {{free_gomoku, {2000.0 + bot}}}}});
    }
    write_and_compact();
  };
  const auto everything = [&] {
    for (const GameQuery& query : every_kind_of_list(20)) database.games(query);
    for (const auto bots : Choices<bool>{{}, true, false}) database.leaderboard({free_gomoku, bots, 20}, 0);
    database.recover();
    database.load({.logins = {"token"}, .games = {game_id(5)}, .idle_before_unix_ms = 1});
  };
  create({11, 12});
  add(create({11, 12}, {.settings = {free_gomoku}}), event::Ended{});
  add_finished_games(30, {11, 12});
  add_history(30);
  everything();
  const auto small = steps_of(everything);
  add_history(3000);
  CHECK(small > 0);
  CHECK(steps_of(everything) <= small);
}

}  // namespace
}  // namespace inarow::testing
