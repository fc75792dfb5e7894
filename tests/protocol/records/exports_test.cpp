// What the exports hold, and that each reads back.
#include "protocol/records/exports.hpp"

#include <random>

#include "tests/protocol/records/reading.hpp"

namespace inarow {
namespace {

using namespace std::string_literals;
using message::State;

State game_between(const std::string& person, const std::string& bot, const Rules& rules = {15, 5}) {
  State state{.settings = {.rules = rules}, .created_at = 1'700'000'000'000, .moves = {{0, 1}, {2, 0}}};
  state.players = {message::PlayerCard{.name = person}, message::PlayerCard{.name = bot, .bot = true}};
  state.times_ms = {1500, 20};
  return state;
}

TEST_CASE("a .psq has the players' kinds, the times, the names, the winner and the rule") {
  State state = game_between("Zoë", "=1,2");
  const std::string start = "Piskvorky 15x15, 0:1, 0\r\n2,1,1500\r\n1,3,20\r\nZoë\r\nPlayer =1 2\r\n-1\r\n";
  CHECK(write_psq(state) == start);
  state.ending = {.result = Result::o, .reason = Reason::resign};
  CHECK(write_psq(state) == start + "2,inarow\r\n");
  state.ending->result = Result::x;
  state.settings.rules.rule = Rule::exact;
  CHECK(write_psq(state) == start + "1,inarow exact\r\n");
}

TEST_CASE("a .psq of the first release still reads") {
  CHECK(read("Piskvorky 15x15, 8:8, 0\r\n2,1,0\r\n1,3,0\r\nZoë\r\nPlayer =1 2\r\n-1\r\n") == "01 20");
}

TEST_CASE("an SGF has the board, the rule, the names, the date, the clock, the result and the times") {
  State state = game_between("Zoë", "a]\\b", Rules{.k = 4, .gravity = true}.on_board(6, 7));
  state.settings.time = {.initial_ms = 180'000, .increment_ms = 1500};
  state.ending = {.result = Result::o, .reason = Reason::time};
  CHECK(write_sgf(state) == R"((;FF[4]GM[4]CA[UTF-8]SZ[7:6]RU[freestyle k=4 gravity]
PB[Zoë]PW[a\]\\b]DT[2023-11-14]TM[180]OT[1.5 fischer]RE[W+T]
;B[ba]C[1500ms]
;W[ac]C[20ms])
)");
  const auto says = [&](Result result, Reason reason, const char* property) {
    state.ending = {.result = result, .reason = reason};
    return write_sgf(state).find(property) != std::string::npos;
  };
  CHECK(says(Result::x, Reason::line, "RE[B+]"));
  CHECK(says(Result::x, Reason::resign, "RE[B+R]"));
  CHECK(says(Result::o, Reason::abandoned, "RE[W+F]"));
  CHECK(says(Result::draw, Reason::agreed, "RE[0]"));
  CHECK(says(Result::aborted, Reason::cancelled, "RE[Void]"));
}

TEST_CASE("a format says which games it cannot hold") {
  CHECK(why_not_psq({15, 4}));
  CHECK_FALSE(why_not_psq({100, 5}));
  CHECK(why_not_sgf(Rules{.k = 5}.on_board(53, 5)));
  CHECK_FALSE(why_not_sgf({52, 7}));
}

void check_exports(const Game& game) {
  const State state{.settings = {.rules = game.rules()}, .moves = game.moves()};
  std::vector<std::string> texts{to_json(state)};
  if (!why_not_psq(game.rules())) texts.push_back(write_psq(state));
  if (!why_not_sgf(game.rules())) texts.push_back(write_sgf(state));
  for (const std::string& text : texts) {
    INFO(text);
    const JudgedRecord record = judged(text);
    REQUIRE(record.rules == game.rules());
    REQUIRE(record.moves == game.moves());
    REQUIRE(record.verdict == judge(game.moves(), game.rules()).verdict);
  }
}

TEST_CASE("every export of every variant reads back with its rules, from the empty board to the end") {
  std::mt19937 random(1);
  for (const Rules& rules :
       {Rules{}, Rules{5, 5}, Rules{7, 5, Rule::exact}, Rules{9, 5, Rule::renju}, Rules{20, 3}, Rules{52, 3},
        rules_of(Preset::connect4).rules(), Rules{.k = 5, .gravity = true}.on_board(9, 3),
        Rules{.k = 5, .rule = Rule::exact, .gravity = true}.on_board(6, 9), Rules{.k = 5}.on_board(3, 53),
        Rules{8, 5, Rule::renju, false, OpeningRule::swap2},
        Rules{6, 4, Rule::freestyle, false, OpeningRule::swap2}}) {
    Game game(rules);
    check_exports(game);
    for (auto legal = game.legal_moves(); !legal.empty(); legal = game.legal_moves()) {
      game.place(legal.at(random() % legal.size()));
    }
    check_exports(game);
  }
}

TEST_CASE("no name reads back as a move, a rule or a formula") {
  const std::vector<std::string> pieces{
      "1",      "2",    ",",   " ",      ";", "\t", "\n",     "\r", "\"",
      "-",      "=",    "+",   "@",      "a", "é",  "２",     "，", "＝",
      "(",      "\xFF", "\0"s, "\u00A0", "]", "\\", ";B[cc]", ")",  "1,inarow exact",
      "CA[GBK]"};
  std::mt19937 random(7);
  const auto name = [&] {
    std::string text;
    for (auto length = random() % 7; length > 0; --length) text += pieces.at(random() % pieces.size());
    return text;
  };
  for (int round = 0; round < 1000; ++round) {
    const State state = game_between(name(), name());
    const std::string psq = write_psq(state);
    INFO(psq);
    for (const JudgedRecord& record : {judged(psq), judged(write_sgf(state))}) {
      REQUIRE((record.moves == state.moves && record.rules == state.settings.rules));
    }
    const std::size_t start = psq.find("1,3,20") + 6;
    const std::string names = psq.substr(start, psq.rfind("\r\n-1") - start);
    REQUIRE(std::ranges::count(names, '\n') == 2);
    for (const char* formula : {"\n=", "\n+", "\n-", "\n@", "\n＝", "\n ", "\n\"", ",", ";", "\t"}) {
      REQUIRE(names.find(formula) == std::string::npos);
    }
  }
}

}  // namespace
}  // namespace inarow
