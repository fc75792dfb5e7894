#include "protocol/records/record.hpp"

#include <doctest/doctest.h>

#include "tests/protocol/records/reading.hpp"

namespace inarow {
namespace {

using namespace std::string_literals;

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
                                   header + "2,1,0\n1,3,15\nA.zip\nB.zip\n-1\n2,Freestyle\n"s,
                                   "(;GM[4]SZ[15]\n;B[ba]\n;W[ac])\n"s, "1. b15\n2. a13\n"s}) {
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
  for (const std::string text :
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
  for (const std::string text :
       {"col,row\n1,0\n0,2", "x1,y1\n1,0\n0,2", "x,y\n1,0\n0,2", "# col row\n1 0\n0 2",
        "Column\tRow\n1\t0\n0\t2", ",row,col\n0,0,1\n1,2,0",
        "#;Player;Row;Col;Note\n1;X;0;1;good, quick\n2;O;2;0", "player,row,col\n\"Lee, Ada\",0,1\nBob,2,0"}) {
    INFO(text);
    CHECK(read(text) == "01 20");
  }
  CHECK(read("row,col\n").empty());
}

TEST_CASE("a mistyped first move is not taken for a title") {
  for (const std::string first : {"O,0", "0,", "1", "one,1", "0.5,1", "“0,0”", "−1,0", "first: 0 0", "O,O",
                                  "NaN,NaN", "#REF!,1", "1.000,0", "0,0,1", "1,0;2,0", "0ŁŹ1"}) {
    INFO(first);
    CHECK(read("A title\n" + first + "\n1,1\n").starts_with("line 2: "));
  }
}

TEST_CASE("a broken or ambiguous table is refused at its line") {
  check_refusals({
      {"0,0\n\noops\n1,1", 3, "\"oops\" is not a row and a column"},
      {"0,0\r\n1,1\r\nA wins", 3, "\"A wins\""},
      {"b2\n1,1", 2, "\"1\" is neither a move"},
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
  for (const std::string text : {"4294967297,0", "[[4294967297,0]]", "[[1e30,0]]"}) {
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
      {R"({"moves": [], "rule": "caro"})", 1, "\"rule\" must be"},
      {R"({"moves": [], "rows": 6.5})", 1, "\"rows\" must be"},
      {R"({"moves": [], "gravity": 1})", 1, "\"gravity\" must be"},
      {R"({"moves": [], "opening_rule": "swap"})", 1, "\"opening_rule\" must be"},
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
      {"Piskvorky 0x20, 11:11, 0\n1,1,0\n", 1, "needs a board size"},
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
      {start + "9", 3, "not a move"},
      {start + "0\n9,9,0\n", 3, "yet moves follow"},
  });
}

TEST_CASE("a Piskvork record may end in any way that Piskvork ends one") {
  for (const std::string trailer :
       {"0\n", "0", "-1", "2\n", "a.exe\nb.zip\n0\n", "a.exe\nb.zip\n3", "a.exe\nb.zip\n-2\n",
        "a.exe,,\nb.zip,,\n0,,\n", "a.exe\nb.zip\n0\n1,2024\n"}) {
    INFO(trailer);
    CHECK(read(header + "2,1,0\n1,3,15\n"s + trailer) == "01 20");
  }
  CHECK(read(header + "R2\nD2\n-1\n"s).empty());
}

TEST_CASE("a Piskvork record has its width first, and its rule in the league, if that is ours or renju") {
  const auto rules = [](const std::string& last_line) {
    return std::get<Record>(read_record("Piskvorky 7x6, 0:0, 0\n7,6,0\nexact\nrenju\n-1\n" + last_line))
        .rules();
  };
  const Rules plain = Rules{.k = 5}.on_board(6, 7);
  for (const char* line : {"", "1,inarow", "2,Freestyle15_1", "1,The exact cup"}) CHECK(rules(line) == plain);
  CHECK(rules("1,inarow exact").rule == Rule::exact);
  CHECK(rules("2,Renju").rule == Rule::renju);
  CHECK(rules("0;inarow freestyle gravity;").gravity);
  CHECK(rules("0,inarow exact swap2").opening_rule == OpeningRule::swap2);
}

TEST_CASE("a file in which no move was understood is refused") {
  check_refusals({
      {"h8,a1,i8,a2,j8,oops", 1, "neither a move nor a header"},
      {"i8,j8?", 1, "neither a move nor a header"},
      {"Moves: h8 i9 j10", 1, "may hold a move"},
      {"Moves: h8 i9 j10\nrow,col", 1, "may hold a move"},
      {header + "h8\ni9\n"s, 2, "\"h8\" is not a move"},
      {header + "h8\ni9\nj10\n-1\n"s, 2, "\"h8\" is not a move"},
      {"(;GM[4]SZ[15];X[hh];O[ii])", 1, "no moves found"},
      {"(;GM[4]SZ[15];b[hh])", 1, "not valid SGF"},
      {"(;)", 1, "no moves found"},
  });
}

}  // namespace
}  // namespace inarow
