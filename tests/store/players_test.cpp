// What is kept by player: their results, their preference, and the offers that stand between them and others.
#include <doctest/doctest.h>

#include "tests/store/sample_database.hpp"

namespace inarow::testing {
namespace {

class Players : public SampleDatabase {
 public:
  // Checks once from the journal, and once from the rows.
  void check_written(const std::function<void()>& check) {
    write();
    check();
    database.compact();
    check();
  }

  Numbers offers_of(std::int64_t player) {
    Numbers numbers;
    for (const auto& [number, log] : database.load({.players = {player_id(player)}}).games) {
      numbers.push_back(value_of(number));
    }
    return numbers;
  }

  Numbers results_of(std::int64_t player) {
    const ResultCounts results = database.profile(player_id(player), 0).results;
    return {results.won, results.lost, results.drawn};
  }

  std::int64_t challenge(std::int64_t by, std::int64_t to) {
    return create({std::nullopt, by}, {.kind = GameKind::invited, .invited = PlayerNumber{to}});
  }

  std::int64_t offer_rematch(std::int64_t by, std::int64_t to) {
    const std::int64_t game = create({to, by});
    add(game, event::Ended{Result::x, Reason::resign});
    add(game, event::Offered{Proposal::rematch, Side::o});
    return game;
  }
};

TEST_CASE_FIXTURE(Players, "results count wins, losses and draws, and no aborted or unfinished game") {
  add_finished_games(3, {11, 12});
  add_finished_games(1, {12, 11});
  add(create({11, 13}), event::Ended{Result::draw, Reason::agreed});
  add(create({11, 13}), event::Ended{Result::aborted, Reason::abandoned});
  create({11, 13});
  check_written([&] {
    CHECK(results_of(11) == Numbers{3, 1, 1});
    CHECK(results_of(12) == Numbers{1, 3, 0});
    CHECK(results_of(14) == Numbers{0, 0, 0});
  });
  CHECK_FALSE(database.profile({PlayerNumber{11}, sample_secret + 1}, 0).found);
}

TEST_CASE_FIXTURE(Players, "a player is loaded with their challenges and rematch offers, until each ends") {
  const Numbers games{challenge(11, 12),     challenge(11, 12),     offer_rematch(11, 12),
                      offer_rematch(11, 12), offer_rematch(11, 12), offer_rematch(13, 11)};
  add(create({11, 12}), event::Offered{Proposal::draw, Side::x});
  check_written([&] {
    CHECK(offers_of(11) == games);
    CHECK(offers_of(12) == Numbers(games.begin(), games.end() - 1));
    CHECK(offers_of(14).empty());
  });
  add(games[0], event::Joined{PlayerNumber{12}});
  add(games[1], event::Ended{});
  add(games[2], event::Declined{Proposal::rematch, Side::x});
  add(games[3], event::Withdrawn{Proposal::rematch, Side::o});
  add(games[4], event::Rematched{game_id(1)});
  check_written([&] {
    CHECK(offers_of(11) == Numbers{games[5]});
    CHECK(offers_of(12).empty());
  });
}

TEST_CASE_FIXTURE(
    Players, "rematch offers that a player never answers do not hide a challenge, or pile up in a load") {
  const std::int64_t challenged = challenge(13, 12);
  for (int offer = 0; offer < 100; ++offer) offer_rematch(11, 12);
  write_and_compact();
  const Numbers loaded = offers_of(12);
  CHECK(loaded.size() == 21);
  CHECK(loaded.front() == challenged);
  CHECK(loaded.back() == 101);
}

TEST_CASE_FIXTURE(Players, "a name is only ever text, and a search takes no wildcards") {
  const std::string name = "'); --\"\\u0041 {%_} $1 \t\U0001F600";
  batch.players.push_back({{player_id(20), name}, std::string("a\0'", 3)});
  write();
  const Loaded loaded = database.load({.logins = {std::string("a\0'", 3), "a"}});
  CHECK(loaded.logins.size() == 1);
  CHECK(loaded.players.at(PlayerNumber{20}).name == name);
  for (const char* text : {"%", "_", "'); --"}) CHECK(database.players({text}).players.size() == 1);
  CHECK(database.players({"P_ayer"}).players.empty());
  CHECK(database.players({"PLAYER"}).players.size() == 4);
}

TEST_CASE_FIXTURE(Players, "a name that is not text does not fail its batch") {
  const std::string name("a\0\xFF\xED\xA0\x80\xC3", 7);
  batch.players.push_back({{player_id(20), name}});
  write();
  CHECK(database.profile(player_id(20), 0).player.name ==
        (on_postgres() ? "a\uFFFD\uFFFD\uFFFD\uFFFD\uFFFD\uFFFD" : name));
}

}  // namespace
}  // namespace inarow::testing
