// Holds the engine and the readers to renju games, positions and SGF files that others published.
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "protocol/records/fields.hpp"
#include "tests/protocol/records/reading.hpp"

namespace inarow {
namespace {

using Cells = std::vector<Cell>;
using Json = nlohmann::json;

std::filesystem::path folder() {
  const char* configured = std::getenv("INAROW_RECORDS");
  return configured != nullptr ? configured : "../shared/records";
}

doctest::skip without(const char* name) { return doctest::skip(!exists(folder() / name)); }

std::string bytes_of(const std::string& name) {
  std::ostringstream bytes;
  bytes << std::ifstream(folder() / name, std::ios::binary).rdbuf();
  return bytes.str();
}

std::vector<std::string> lines_of(const std::string& name) {
  const std::string text = bytes_of(name);
  const records::Fields lines = records::split_at_any(text, "\n");
  return {lines.begin(), lines.end()};
}

Cell cell_in(const Json& pair) { return {pair.at(0).get<int>(), pair.at(1).get<int>()}; }

Cells cells_in(const Json& pairs) {
  Cells cells;
  for (const Json& pair : pairs) cells.push_back(cell_in(pair));
  return cells;
}

// Such as `9,6 8,9`, in row order.
Cells cells_listed(std::string_view text) {
  const records::Fields numbers = records::split_at_any(text, ", ;");
  Cells cells;
  for (std::size_t at = 0; at < numbers.size(); at += 2) {
    cells.push_back(
        {records::whole_number(numbers.at(at)).value(), records::whole_number(numbers.at(at + 1)).value()});
  }
  return cells;
}

Game game_after(const Rules& rules, const Cells& moves) {
  Game game(rules);
  for (const Cell cell : moves) REQUIRE_FALSE(game.play(game.turn(), cell));
  return game;
}

bool is_forbidden(const std::vector<std::string>& rows, Cell move) {
  const auto board = [&](Cell cell) {
    if (!Rules{.size = static_cast<int>(rows.size())}.contains(cell)) return RenjuPoint::blocked;
    const char mark = rows.at(cell.row).at(cell.col);
    if (mark == '.') return RenjuPoint::free;
    return mark == 'x' ? RenjuPoint::x : RenjuPoint::blocked;
  };
  return board(move) == RenjuPoint::free && renju_foul(board, move);
}

TEST_CASE("renju games from Gomocup have their verdicts and forbidden points" * without("renju")) {
  enum Column : std::uint8_t { file, published, end, plies, board, illegal_move, forbidden_points };
  const std::vector<std::string> lines = lines_of("renju/expected.tsv");
  CHECK(lines.size() == 1 + 172);
  for (const std::string& line : std::span(lines).subspan(1)) {
    INFO(line);
    const records::Fields fields = records::split(line, '\t');
    const JudgedRecord record = judged(bytes_of("renju/" + std::string(fields.at(file))));
    CHECK(record.rules == rules_of(Preset::renju).rules());
    CHECK(std::to_string(record.moves.size()) == fields.at(plies));
    CHECK(name_of(record.verdict) == fields.at(board));
    if (fields.at(end) == "forbidden") {
      CHECK(game_after(record.rules, record.moves).forbidden_cells() ==
            cells_listed(fields.at(forbidden_points)));
    }
  }
}

TEST_CASE("published renju points are forbidden or not, as their authors say" * without("renju")) {
  const std::vector<std::string> lines = lines_of("renju/points.jsonl");
  CHECK(!lines.empty());
  for (const std::string& line : lines) {
    INFO(line);
    const Json position = Json::parse(line);
    CHECK(is_forbidden(position.at("board").get<std::vector<std::string>>(), cell_in(position.at("move"))) ==
          position.at("forbidden").get<bool>());
  }
}

TEST_CASE("published renju boards have just the forbidden points that their authors list" *
          without("renju")) {
  const std::vector<std::string> lines = lines_of("renju/whole-boards.jsonl");
  CHECK(!lines.empty());
  for (const std::string& line : lines) {
    INFO(line);
    const Json position = Json::parse(line);
    const Game game = game_after(rules_of(Preset::renju).rules(), cells_in(position.at("moves")));
    CHECK(std::ranges::is_permutation(game.forbidden_cells(), cells_in(position.at("all_forbidden"))));
  }
}

TEST_CASE("published SGF files are read, or refused with their cause" * without("sgf")) {
  const std::map<std::string, std::size_t> moves{
      {"game", 29}, {"GoWriteSGF", 2}, {"test", 16}, {"yamaguchi-tree", 1}, {"zhejiang", 11}};
  for (const auto& [name, count] : moves) {
    INFO(name);
    const JudgedRecord record = judged(bytes_of("sgf/" + name + ".sgf"));
    CHECK(record.moves.size() == count);
    CHECK(record.verdict == (name == "game" ? Verdict::a : Verdict::pending));
  }
  CHECK(answer(bytes_of("sgf/tutorial.sgf")).starts_with("line 5: this sets up 19 black and 0 white stones"));
}

TEST_CASE("Piskvork's own tournament file is read" * without("piskvork-tournament.psq")) {
  const JudgedRecord record = judged(bytes_of("piskvork-tournament.psq"));
  CHECK(record.verdict == Verdict::b);
  CHECK(record.moves.size() == 16);
}

}  // namespace
}  // namespace inarow
