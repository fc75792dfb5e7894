#include "protocol/records/record.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "protocol/records/psq.hpp"

namespace inarow {
namespace {

using namespace std::string_literals;

// "01 20" for the moves (0,1) and (2,0); "line N: message" for a refusal.
std::string read(const std::string& bytes) {
  const Reading reading = read_record(bytes);
  if (const auto* error = std::get_if<RecordError>(&reading)) {
    return "line " + std::to_string(error->line) + ": " + error->message;
  }
  std::string moves;
  for (const Cell cell : std::get<Record>(reading).moves) {
    moves += (moves.empty() ? "" : " ") + std::to_string(cell.row) + std::to_string(cell.col);
  }
  return moves;
}

struct Refusal {
  std::string text;
  int line;
  std::string cause;
};

void check_refusals(const std::vector<Refusal>& refusals) {
  for (const Refusal& refusal : refusals) {
    const std::string answer = read(refusal.text);
    INFO(refusal.text, " gave ", answer);
    CHECK(answer.starts_with("line " + std::to_string(refusal.line) + ": "));
    CHECK(answer.find(refusal.cause) != std::string::npos);
  }
}

std::string widened(const std::string& ascii, std::size_t width, bool big_endian) {
  std::string bytes;
  for (const char letter : ascii) {
    const std::string zeros(width - 1, '\0');
    bytes += big_endian ? zeros + letter : letter + zeros;
  }
  return bytes;
}

std::string with_line_ends(const std::string& text, const std::string& line_end) {
  std::string changed;
  for (const char letter : text) changed += letter == '\n' ? line_end : std::string(1, letter);
  return changed;
}

constexpr const char* header = "Piskvorky 15x15, 11:11, 0\n";

TEST_CASE("every format survives every way of saving it") {
  for (const std::string& clean : {"0,1\n2,0\n"s, "row,col\n0,1\n2,0\n"s, "[\n[0,1],\n[2,0]\n]\n"s,
                                   header + "2,1,0\n1,3,15\nA.zip\nB.zip\n-1\n2,Freestyle\n"s}) {
    for (const std::string& saved :
         {clean, "\xEF\xBB\xBF" + clean, with_line_ends(clean, "\r\n"), with_line_ends(clean, "\r"),
          with_line_ends(clean, " \t\n\n"), clean.substr(0, clean.size() - 1), clean + "\x1A",
          "Club final, 2024\n\n" + clean, "Caf\xE9 cup\n" + clean, "```text\n" + clean + "```\n",
          "\xFF\xFE" + widened(clean, 2, false), "\xFE\xFF" + widened(clean, 2, true),
          widened(clean, 2, false), widened(clean, 2, true), "\xFF\xFE\0\0"s + widened(clean, 4, false),
          widened(clean, 4, false), widened(clean, 4, true),
          "Zo\xEB \x96 \x93"
          "final\x94\n" +
              clean,
          "Finale de la coupe de Noël\n" + clean}) {
      INFO(saved);
      CHECK(read(saved) == "01 20");
    }
  }
}

TEST_CASE("the shortest records are read in every width") {
  for (const std::size_t width : {1, 2, 4}) {
    for (const bool big_endian : {false, true}) {
      CHECK(read(widened("0,1", width, big_endian)) == "01");
      CHECK(read(widened("[]", width, big_endian)).empty());
    }
  }
}

// Which of these ICU misreads may change with its version.
TEST_CASE("a file whose encoding is hard to tell gives its moves, or says to save it as UTF-8") {
  const std::string prose = "The end of the round\n";
  for (const std::string& bytes :
       {"0\2401\n2\2400\n"s, "0\u00A01\n2\u00A00\n"s, "Zo\xEB\n0,1\n2,0\n"s, prose + "0，1\n2,0\n",
        prose + "０，１\n2,0\n", prose + "0\u00A0\u00A01\n2,0\n",
        header + "# "s + prose + "2,1,0\n1，3，0\n"}) {
    const std::string answer = read(bytes);
    INFO(bytes, " gave ", answer);
    CHECK((answer == "01 20" || answer.find("save the file as UTF-8") != std::string::npos));
  }
  CHECK(read(prose + "“0,1”\n2,0\n").starts_with("line "));
}

TEST_CASE("a table is read however its pairs are written") {
  for (const char* text :
       {"0 1\n2   0", "0\t1\n2\t0", "0;1\n2;0", "0, 1\n2 ,\t0", "\"0\",\"1\"\n\"2\",\"0\"",
        "\"0,1\"\n\"2,0\"", "(0, 1),\n(2, 0)", "[0,1]\n[2,0]", "0.0,+1\n2e+00,0.000", ",0,1,\n,,,\n,2,0,",
        "0,1;\n2,0;", "0\u00A01\n２，０", "0,1 # a good start\n# 1,1\n2,0"}) {
    INFO(text);
    CHECK(read(text) == "01 20");
  }
}

TEST_CASE("titles are skipped") {
  for (const std::string title :
       {"Game 1", "[Round 2]", "2024-05-01", "Saved 2024-05-01 10:30", "sep=,", "Ada, Bob", "Three in a row",
        "五子棋 1", "Piskvorky", "Zeile;Spalte", "-----", "# 1,1"}) {
    INFO(title);
    CHECK(read(title + "\n0,1\n2,0\n") == "01 20");
  }
}

TEST_CASE("a header says which column is which") {
  for (const char* text :
       {"col,row\n1,0\n0,2", "x,y\n1,0\n0,2", "# col row\n1 0\n0 2", "Column\tRow\n1\t0\n0\t2",
        ",row,col\n0,0,1\n1,2,0", "#;Player;Row;Col;Note\n1;X;0;1;good, quick\n2;O;2;0",
        "player,row,col\n\"Lee, Ada\",0,1\nBob,2,0"}) {
    INFO(text);
    CHECK(read(text) == "01 20");
  }
  CHECK(read("row,col\n").empty());
}

TEST_CASE("a mistyped first move is not taken for a title") {
  for (const std::string first : {"O,0", "0,", "1", "one,1", "b2", "0.5,1", "“0,0”", "−1,0", "first: 0 0",
                                  "O,O", "NaN,NaN", "#REF!,1", "1.000,0", "0,0,1", "1,0;2,0", "0ŁŹ1"}) {
    INFO(first);
    CHECK(read("A title\n" + first + "\n1,1\n").starts_with("line 2: "));
  }
}

TEST_CASE("a broken or ambiguous table is refused at its line") {
  check_refusals({
      {"0,0\n\noops\n1,1", 3, "\"oops\" is not a row and a column"},
      {"0,0\r\n1,1\r\nA wins", 3, "\"A wins\""},
      {"0,0\n1,1,2", 2, "has 3 columns"},
      {"row,col\n0,0\nrow,col\n1,1", 3, "not a row and a column"},
      {"move,cell\n1,2\n2,0", 1, "one column row and one col"},
      {"row,col,x,y\n0,0,1,1", 1, "one column row and one col"},
      {"row,col" + std::string(200, ',') + "note\n0,0", 1, "more than 100 columns"},
      {"move,row,col\n1,0,0,2", 2, "more columns than the header"},
      {"move,row,col\n1,0,0\n3,1,1", 3, "move 3 follows move 1"},
      {"side,row,col\nO,0,0\nX,1,1", 2, "moves first"},
      {"side,row,col\nx,0,0\nX,1,1", 3, "out of turn"},
      {"0,0\n1,\x1B[2J", 2, "\"1,\uFFFD[2J\""},
      {"0,0\n1,\0\0"s, 2, "binary data"},
      {"\xFF\xFE" + widened("0,0\n1,1", 2, false) + "2", 2, "not a row and a column"},
      {"", 0, "no moves found"},
      {"Dear diary\n", 0, "no moves found"},
      {"PK\3\4...", 0, "save the moves as CSV"},
      {std::string(max_record_bytes + 1, '\n'), 0, "larger than 16 MiB"},
  });
}

TEST_CASE("a huge coordinate stays off every board") {
  for (const char* text : {"4294967297,0", "[[4294967297,0]]", "[[1e30,0]]"}) {
    CHECK(std::get<Record>(read_record(text)).moves.at(0).row > max_board_size);
  }
}

TEST_CASE("a game's state brings its settings, and only its own") {
  const auto record = std::get<Record>(read_record(R"({"type": "state", "Size": 15.0, "k": 5, "rule": "exact",
    "moves": [[7, 8],
              {"col": 1, "row": 2, "at": [1, 2]}], "time": null, "line": [[0, 0]], "x": {"size": 4, "moves": 1}})"));
  CHECK(record.size == 15);
  CHECK(record.k == 5);
  CHECK(record.rule == Rule::exact);
  CHECK(record.moves == std::vector<Cell>{{7, 8}, {2, 1}});
  CHECK(record.lines == std::vector{2, 3});
  CHECK(read("[]").empty());
}

TEST_CASE("broken JSON is refused at its line") {
  check_refusals({
      {"[[0,0],\n[1,4.7\n]]", 2, "move 2 is not"},
      {"[[0,0],\n[1]]", 2, "move 2 is not"},
      {"[[0,0,1]]", 1, "move 1 is not"},
      {"[[true,0]]", 1, "move 1 is not"},
      {"[[\"1\",0]]", 1, "move 1 is not"},
      {"[[null,0]]", 1, "move 1 is not"},
      {"[[1e999,0]]", 1, "not valid JSON"},
      {"Title\n[[0,0]\n[1,1]]", 3, "not valid JSON"},
      {"[[0,0]]\n[[1,1]]", 2, "not valid JSON"},
      {"[[0,0],\n[1,", 2, "cut short"},
      {std::string(100'000, '['), 1, "move 1 is not"},
      {R"({"size": 3})", 1, "no \"moves\""},
      {R"({"moves": null})", 1, "must be a list"},
      {R"({"moves": [], "moves": []})", 1, "given twice"},
      {R"({"moves": [], "size": 0})", 1, "\"size\" must be"},
      {R"({"moves": [], "k": "5"})", 1, "\"k\" must be"},
      {R"({"moves": [], "rule": "renju"})", 1, "\"rule\" must be"},
  });
}

TEST_CASE("a Piskvork record counts from 1, column first, and means five in a row") {
  const auto record =
      std::get<Record>(read_record("Piskvorky 20x20, 11:11, 0\n20,1\n0,3,5\n2048.exe\n-1\n1,2024\n"));
  CHECK(record.size == 20);
  CHECK(record.k == 5);
  CHECK(record.moves == std::vector<Cell>{{0, 19}, {2, -1}});
}

TEST_CASE("a damaged Piskvork record is refused at its line") {
  const std::string start = header + "8,8,0\n"s;
  check_refusals({
      {"Piskvorky 15x20, 11:11, 0\n1,1,0\n", 1, "only square"},
      {"Piskvorky 15, 11:11, 0\n1,1,0\n", 1, "needs a board size"},
      {"Piskvorky 0x0, 11:11, 0\n", 1, "needs a board size"},
      {"8,8,0\n9,9,0\n", 1, "has 3 columns"},
      {start + "oops\n9,9,0\n", 3, "yet moves follow"},
      {start + "-1\n" + start, 3, "yet moves follow"},
      {start + "9,x,30\nA.zip\n-1\n", 3, "not a move"},
      {start + "9,\n", 3, "not a move"},
      {start + "9Ј¬9Ј¬0\n", 3, "not a move"},
      {start + "9,9,07,7,0\n", 3, "more than x,y,ms"},
      {start + "9,1", 3, "cut short"},
  });
}

TEST_CASE("a written record has the layout that Piskvork reads") {
  CHECK(write_psq(15, std::vector<Cell>{{0, 14}, {7, 3}}, "Zoë", "=1,2") ==
        "Piskvorky 15x15, 8:8, 0\r\n15,1,0\r\n4,8,0\r\nZoë\r\nPlayer =1 2\r\n-1\r\n");
}

TEST_CASE("no name reads back as a move or a formula") {
  const std::vector<std::string> pieces{"1", "2", ",", " ", ";",  "\t", "\n", "\r", "\"",   "-",   "=",
                                        "+", "@", "a", "é", "２", "，", "＝", "(",  "\xFF", "\0"s, "\u00A0"};
  std::seed_seq seed{7};
  std::mt19937 random(seed);
  const auto name = [&] {
    std::string text;
    for (auto length = random() % 7; length > 0; --length) text += pieces.at(random() % pieces.size());
    return text;
  };
  for (int round = 0; round < 2000; ++round) {
    const std::string text = write_psq(15, std::vector<Cell>{{0, 1}, {2, 0}}, name(), name());
    INFO(text);
    REQUIRE(read(text) == "01 20");
    const std::string names =
        text.substr(text.find("1,3,0") + 5, text.rfind("\r\n-1") - text.find("1,3,0") - 5);
    REQUIRE(std::count(names.begin(), names.end(), '\n') == 2);
    for (const char* formula : {"\n=", "\n+", "\n-", "\n@", "\n＝", "\n ", "\n\"", ",", ";", "\t"}) {
      REQUIRE(names.find(formula) == std::string::npos);
    }
  }
}

}  // namespace
}  // namespace inarow
