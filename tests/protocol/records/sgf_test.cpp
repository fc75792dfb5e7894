// SGF as editors and other programs write it.
#include "tests/protocol/records/reading.hpp"

namespace inarow {
namespace {

std::string repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

TEST_CASE("an SGF's main line is read, however it is written") {
  for (const std::string text : {
           "(;B[ba];W[ac];B[cc])",
           " (\n;GM[1] FF[3]\n;;Black [ba] ;White[ac]\n;B[cc];)\n",
           "(;GM[5]C[a \\] and ;B[dd\\] ) \\\\];B[ba]LB[aa:1][bb:2];W[ac];B[cc])",
           "(;B[ba](;W[ac](;B[cc])(;B[dd];W[ee]))(;W[ff]))",
           "(;B[ba];W[ac];B[cc])\n(;SZ[9];B[dd])",
           "(;GM[4];;AB[ba];AW[ac];AB[cc])",
           "(;AB[ba][cc]AW[ac])",
           "(;AW[ac]AB[ba:da];AE[ca][da][ee];B[cc])",
           "(;AB[ba];W[ac];B[cc];W[];B[tt])",
           "(;CA[gb2312]PB[\xD5\xC5\xC8\xFD];B[ba];W[ac];B[cc])",
           // The second byte of each of these characters is ASCII's ] or \.
           "(;CA[GBK]C[\x81\x5D\x81\x5C];B[ba];W[ac];B[cc])",
           "(;CA[no such thing];B[ba];W[ac];B[cc])",
       }) {
    INFO(text);
    CHECK(read(text) == "01 20 22");
  }
  CHECK(judged("(;B[aa])(;B[bb])(;B[cc])").games == 3);
  CHECK(judged("(;GM[4]SZ[15])").moves.empty());
}

TEST_CASE("an SGF's board is its SZ, or 15×15 unless its points need more") {
  CHECK(judged("(;B[hh])").rules == Rules{15, 5});
  CHECK(judged("(;B[as])").rules == Rules{19, 5});
  CHECK(judged("(;SZ[3];B[bb])").rules == Rules{3, 3});
  CHECK(judged("(;SZ[7:6];B[gf])").rules == Rules{.k = 5}.on_board(6, 7));
  CHECK(judged("(;SZ[52];B[ZA];W[tt])").moves == std::vector<Cell>{{26, 51}, {19, 19}});
}

TEST_CASE("an SGF's RU is a Gomocup number or words") {
  const auto rule = [](const std::string& text) { return judged("(;RU[" + text + "];B[hh])").rules.rule; };
  for (const std::string text : {"0", "Gomoku", "Japanese", ""}) CHECK(rule(text) == Rule::freestyle);
  for (const std::string text : {"1", "exact"}) CHECK(rule(text) == Rule::exact);
  for (const std::string text : {"4", "Renju", "RIF (renju)"}) CHECK(rule(text) == Rule::renju);
  CHECK(answer("(;RU[8];B[hh])", {.rule = Rule::exact}) == "Pending");
}

TEST_CASE("an SGF that is broken, or holds no game of ours, is refused with its cause") {
  check_refusals({
      {"(;B[hh]\n;W[ii]\n", 2, "a ( is never closed"},
      {"(;B[hh]\n;C[and so\n\\]", 2, "a [ is never closed"},
      {"(;B[hh])\n;W[ii])", 2, "not valid SGF at \";W[ii])\""},
      {"(;B[hh](;W[ii])\n;B[jj])", 2, "not valid SGF"},
      {"(;B[hh]\n;Wii)", 2, "not valid SGF"},
      {"(;B[hh]\n;W[ii;B[jj])", 2, "is not a point"},
      {"(;B[h8])", 1, "is not a point"},
      {"(;AB[cc:aa])", 1, "is not a point"},
      {"(;W[hh])", 1, "out of turn: move 1 is black's"},
      {"(;B[hh]\n;B[ii])", 2, "out of turn: move 2 is white's"},
      {"(;B[hh]\n;W[]\n;B[ii])", 2, "is a pass"},
      {"(;SZ[19];B[hh]\n;W[tt]\n;B[ii])", 2, "is a pass"},
      {"(;B[hh]\n;AE[hh])", 2, "takes a stone off"},
      {"(;\nAB[aa][bb][cc]AW[dd])", 2, "sets up 3 black and 1 white stones"},
      {"(;AB[aa:ea][ac]AW[ae:de][ag])", 1, "no legal game in the order listed"},
      {"(;RU[renju]AB[gh][ih][hg][hi][hh]AW[aa][ac][ae][ag])", 1, "no legal game in the order listed"},
      {"(;GM[2];B[dd])", 1, "another game"},
      {"(;SZ[big])", 1, "not a board size"},
      {"(;SZ[15:0])", 1, "not a board size"},
      {"(;RU[8];B[hh])", 1, "none of the rules"},
      {"(;SZ[9]\n;B[jj])", 2, "off the board, whose rows and columns run from 1 to 9"},
      {"(;" + repeated("AB[aa:ZZ]", 3) + ")", 1, "more than 5408 points"},
      {"(;C" + repeated("[]", 100'001) + ")", 1, "more than 100000 values"},
  });
}

TEST_CASE("no depth of variations overflows the stack") {
  CHECK(read(repeated("(;", 200'000) + "B[ba]" + repeated(")", 200'000)) == "01");
}

}  // namespace
}  // namespace inarow
