// Lettered moves and columns, and how a record's rules are settled and its illegal moves explained.
#include "tests/protocol/records/reading.hpp"

namespace inarow {
namespace {

const GivenRules connect4 = rules_of(Preset::connect4);
const GivenRules renju = rules_of(Preset::renju);

TEST_CASE("lettered moves are read however they are separated and numbered") {
  for (const std::string text :
       {"h8 i9 j10", "H8, I9, J10", "h8,i9,j10", "h8i9j10", "h8-i9-j10", "h8\ni9\nj10\n", "1. h8 i9 2. j10",
        "1.h8 2.i9 3.j10", "1) h8 i9\n2) j10", "1,h8\n2,i9\n3,j10", "1. h8 1... i9 2. j10",
        R"(["h8","i9","j10"])", "Game 1\nBlack;White\nh8;i9 # not k11\n# l12\nj10"}) {
    INFO(text);
    CHECK(read(text) == "77 68 59");
  }
}

TEST_CASE("lettered moves mean five in a row on 15×15, unless told otherwise") {
  CHECK(answer("h8,a1,i8,a2,j8,a3,k8,a4,l8") == "A");
  CHECK(judged("h8").rules == Rules{15, 5});
  CHECK(judged("t20", {.size = 20}).rules == Rules{20, 5});
  CHECK(judged("t20", {.size = 20}).moves == std::vector<Cell>{{0, 19}});
  CHECK(answer("a1 a2 b1 b2 c1", {.size = 3}) == "A");
  CHECK(answer("d1 d2 e1 e2 f1 f2 g1", connect4) == "A");
}

TEST_CASE("damaged lettered moves are refused at their line") {
  check_refusals({
      {"h8 i9\njj10", 2, "\"jj10\" is not a move"},
      {"h8 i9 jj10\nk11", 1, "may hold a move"},
      {"h8,,j10", 1, "lacks a move"},
      {"#REF!\ni9\nj10", 1, "may hold a move"},
      {"h8 2 j10", 1, "\"2\" is neither a move"},
      {"1. h8\n3. j10", 2, "the number of move 2"},
      {"d3e5f6\nk10j10i9", 2, "another game"},
      {"h8\nq3", 2, "move 2 is illegal: off the 15x15 board; for another, give size"},
      {"h0", 1, "off the 15x15 board"},
      {"h99999999999", 1, "off the 15x15 board"},
  });
}

TEST_CASE("under gravity a list of columns is read, with or without a score after it") {
  for (const std::string text :
       {"4453", "4 4 5 3", "4.0;4.0;5.0;3.0;;", "4, 4, 5, 3\n", "4\n4\n# no\n5\n3", "Game 1\n4453 # so far",
        "4453 -2", "4453 0", "4453 18", "5,3\n4,3\n5,4\n5,2"}) {
    INFO(text);
    CHECK(read(text, connect4) == "53 43 54 52");
  }
  CHECK(read("4 4", connect4) == "53 43");
  CHECK(read("5,0", connect4) == "50");
  CHECK(answer("4455667", {.gravity = true}) == "A");
  CHECK(judged("4", {.gravity = true}).rules == connect4.rules());
  CHECK(judged("12 1 12", {.rows = 4, .cols = 12, .gravity = true}).moves ==
        std::vector<Cell>{{3, 11}, {3, 0}, {2, 11}});
}

TEST_CASE("damaged or ambiguous columns are refused at their line") {
  check_refusals({{"4 x 3", 1, "not a column's number"},
                  {"4 centre\n4\n5", 1, "one game a file"},
                  {"4,,5,3", 1, "lacks a column"},
                  {"NaN\n4\n5", 1, "may hold a move"},
                  {"1. 4 2. 4", 1, "has 4 columns"},
                  {"44 53 12", 1, "separate all the columns, or none"},
                  {"4453 22", 1, "separate all the columns, or none"},
                  {"4453 2\n1122 0", 1, "one game a file"},
                  {"1,5,3\n2,4,3", 1, "one game a file"},
                  {"4\n4,3", 2, "one game a file"},
                  {"448", 1, "move 3 is illegal: off the board, whose columns run from 1 to 7"},
                  {"440", 1, "move 3 is illegal: off the board"},
                  {"4444444", 1, "move 7 is illegal: its column is full"},
                  {"44556677", 1, "move 8 is illegal: the game was already over"}},
                 connect4);
}

TEST_CASE("columns without gravity get advice, and other faults do not") {
  const std::string advice = "give game=connect4";
  check_refusals({{"4453", 1, advice}, {"4 4 5 3", 1, advice}, {"6146 18", 1, advice}});
  for (const std::string text : {"3,3", "0,0\n0,0", "8,8,0", "[[4,4]]"}) {
    CHECK(answer(text).starts_with("line "));
    CHECK(answer(text).find(advice) == std::string::npos);
  }
}

TEST_CASE("an illegal move is explained in the record's own numbers") {
  check_refusals({{"5,3\n3,3", 2, "move 2 is illegal: under gravity a mark in that column lands on row 4"},
                  {"d1\nd1", 2, "lands on row 2"},
                  {"(;B[df]\n;W[dd])", 2, "lands on row 5"},
                  {"5,3\n6,3", 2, "whose rows run from 0 to 5 and columns from 0 to 6"}},
                 connect4);
}

TEST_CASE("a foul loses a renju record, and comes back apart from its moves") {
  const std::string game = "g8 a1 i8 a3 h7 a5 h9 a7\nh8\n";
  const JudgedRecord record = judged(game, renju);
  CHECK(record.verdict == Verdict::b);
  CHECK(record.moves.size() == 8);
  CHECK(record.foul == Cell{7, 7});
  CHECK(answer(game) == "Pending");
  CHECK(answer(game + "a9", renju) ==
        "line 3: move 10 is illegal: the game was already over, since move 9 was forbidden");
  CHECK_FALSE(judged("a1 h8 a3 i8 a5 j8 a7 k8 a9 l8", renju).foul);
}

TEST_CASE("rules that are at odds or past the limits are an error") {
  CHECK(answer(R"({"size": 101, "moves": []})") == "this record's size must be a whole number from 3 to 100");
  CHECK(answer("(;SZ[4]RU[k=5])") == "5 in a row doesn't fit a 4x4 board; give size or k");
  CHECK(answer("h8", {.k = 4, .rule = Rule::renju}).starts_with("this record's rule must not be renju"));
}

}  // namespace
}  // namespace inarow
