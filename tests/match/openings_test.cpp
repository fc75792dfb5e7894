#include <doctest/doctest.h>

#include <set>
#include <string>

#include <inarow/engine/game.hpp>

#include "bots/match/openings/opening_maker.hpp"
#include "engine/search/searcher.hpp"
#include "protocol/illegal_moves.hpp"

namespace inarow::match {
namespace {

const Rules gomoku = rules_of(Preset::gomoku).rules();
const Rules connect4 = rules_of(Preset::connect4).rules();
const Rules swap2 = rules_of(Preset::swap2).rules();

using Openings = std::vector<Opening>;

OpeningList list_in(std::string_view text, const Rules& rules = gomoku, std::size_t most = 100) {
  const auto reading = read_openings(text, rules, most);
  if (const auto* error = std::get_if<RecordError>(&reading)) FAIL(to_string(*error));
  return std::get<OpeningList>(reading);
}

doctest::String error_in(std::string_view text, const Rules& rules = gomoku) {
  const auto reading = read_openings(text, rules, 100);
  const auto* error = std::get_if<RecordError>(&reading);
  return error != nullptr ? to_string(*error).c_str() : "no error";
}

std::string in_utf16(std::string_view ascii) {
  std::string bytes = "\xFF\xFE";
  for (const char letter : ascii) bytes += {letter, '\0'};
  return bytes;
}

TEST_CASE("an opening reads the same in each notation, however it was saved") {
  const Openings expected{{{7, 7}, {6, 8}, {7, 5}}};
  for (const std::string& text :
       std::vector<std::string>{"h8i9f8", "H8 I9 F8\r\n\r\n", "1. h8 i9 2. f8", "0,0, 1,-1, -2,0",
                                "0,0,1,-1,-2,0,,,\n", "\xEF\xBB\xBF# mine\n 0;0;1;-1;-2;0 # level\n",
                                "0\t0\t1\t-1\t-2\t0", in_utf16("0,0, 1,-1, -2,0\r\n")}) {
    CAPTURE(text);
    CHECK(list_in(text).openings == expected);
  }
}

TEST_CASE("offsets count from the cell at half the size, rounded down") {
  CHECK(list_in("8,-3, 6,-4", {.size = 20, .k = 5}).openings == Openings{{{7, 18}, {6, 16}}});
  CHECK(list_in("0,0", Rules{.k = 4}.on_board(5, 8)).openings == Openings{{{2, 4}}});
}

TEST_CASE("under gravity an opening may also be its columns") {
  const Openings expected{{{5, 3}, {4, 3}, {5, 4}}};
  for (const char* text : {"445", "4 4 5", "d1d2e1", "0,2, 0,1, 1,2"})
    CHECK(list_in(text, connect4).openings == expected);
}

TEST_CASE("a position is kept once, and reading stops when there are enough") {
  const OpeningList list = list_in("h8i9j8\nj8i9h8\na1\nb2\nnonsense", gomoku, 2);
  CHECK(list.openings.size() == 2);
  CHECK(list.duplicates == 1);
  CHECK(list.has_more);
}

TEST_CASE("a bad file of openings gets its line and the cause") {
  using doctest::Contains;
  CHECK(error_in("h8\n0,0, 1") == Contains("line 2: \"0,0, 1\" has an x with no y"));
  CHECK(error_in("0,0,,1,2,2") == Contains("lacks a number"));
  CHECK(error_in("My openings\nh8") == Contains("line 1: \"My openings\" is no opening"));
  CHECK(error_in("h8h8") == Contains("move 2"));
  CHECK(error_in("99999999999,0") == Contains("off the board"));
  CHECK(error_in("a1a2b1b2c1c2d1d2e1") == Contains("ends the game"));
  CHECK(error_in("h8i9j8k9", swap2) == Contains("at most three"));
  CHECK(error_in("# nothing\n") == Contains("no openings"));
  CHECK(error_in(std::string(max_record_bytes + 1, '\n')) == Contains("larger than"));
}

TEST_CASE("made openings are playable, distinct and seeded, for any variant") {
  for (const Rules& rules :
       {gomoku, connect4, swap2, rules_of(Preset::renju).rules(), Rules{.k = 5}.on_board(7, 10)}) {
    const MadeOpenings made = make_openings(rules, 8, 1);
    CHECK(made.level);
    std::set<std::set<std::int64_t>> positions;
    for (const Opening& opening : made.openings) {
      Game game(rules);
      CHECK_FALSE(play_all(game, opening));
      CHECK(game.outcome() == Outcome::pending);
      CHECK((!rules.opening_rule || opening.size() == 3));
      std::set<std::int64_t> marks;
      for (const Cell cell : opening)
        marks.insert(2 * rules.index(cell) + (game.at(cell) == Side::x ? 0 : 1));
      positions.insert(marks);
    }
    CHECK(positions.size() == 8);
    CHECK(make_openings(rules, 8, 1).openings == made.openings);
    CHECK(make_openings(rules, 8, 2).openings != made.openings);
  }
}

TEST_CASE("tic-tac-toe runs out of openings, and each is a draw") {
  const MadeOpenings made = make_openings({}, 1000, 1);
  search::Searcher searcher;
  int of_one_mark = 0;
  for (const Opening& opening : made.openings) {
    CHECK(searcher.analyse({}, opening, {}).value == Outcome::draw);
    if (opening.size() == 1) ++of_one_mark;
  }
  // A corner, an edge and the centre; with up to three marks there are 3 + 12 + 38 positions in all.
  CHECK(of_one_mark == 3);
  CHECK(made.openings.size() > 10);
  CHECK(made.openings.size() < 53);
}

TEST_CASE("a game that x always wins still gets openings, which are said not to be level") {
  const MadeOpenings made = make_openings({.size = 15, .k = 3}, 4, 1);
  CHECK_FALSE(made.level);
  CHECK(made.openings.size() == 4);
}

}  // namespace
}  // namespace inarow::match
