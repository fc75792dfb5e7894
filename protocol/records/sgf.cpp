#include "protocol/records/sgf.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "protocol/records/fields.hpp"
#include "protocol/records/rule_words.hpp"
#include "protocol/records/sgf_tree.hpp"

namespace inarow::records {
namespace {

// Enough to fill the largest board and clear it again.
constexpr std::size_t most_points = 2 * sgf_letters.size() * sgf_letters.size();
constexpr int largest_board_with_tt_as_pass = 19;

std::string_view bare(std::string_view text) { return trimmed(text, " \t\n"); }

std::string shown(const SgfValue& value) { return excerpt(fmt::format("{}[{}]", value.name, value.text)); }

// `A:B` gives both, and `A` gives it twice.
std::array<std::string_view, 2> halves(std::string_view text) {
  const std::size_t colon = text.find(':');
  return {bare(text.substr(0, colon)), bare(colon == std::string_view::npos ? text : text.substr(colon + 1))};
}

std::optional<Cell> point_in(std::string_view text) {
  if (text.size() != 2 || text.find_first_not_of(sgf_letters) != std::string_view::npos) return std::nullopt;
  return Cell{static_cast<int>(sgf_letters.find(text[1])), static_cast<int>(sgf_letters.find(text[0]))};
}

Complaint take_size(const SgfValue& value, Record& record) {
  const auto [width, height] = halves(value.text);
  record.cols = whole_number(width);
  record.rows = whole_number(height);
  if (std::min(record.rows, record.cols) >= 1 && std::max(record.rows, record.cols) <= max_board_size) {
    return std::nullopt;
  }
  return fmt::format("{} is not a board size, such as SZ[15] or SZ[7:6]", shown(value));
}

Complaint take_rule(const SgfValue& value, const GivenRules& given, Record& record) {
  read_rule_words(value.text, record);
  const auto number = whole_number(bare(value.text));
  for (const Rule rule : {Rule::freestyle, Rule::exact, Rule::renju}) {
    if (number == gomocup_number(rule)) record.rule = rule;
  }
  if (!number || record.rule || given.rule) return std::nullopt;
  return fmt::format("{} is none of the rules 0 (freestyle), 1 (exact) and 4 (renju)", shown(value));
}

Complaint take_setting(const SgfValue& value, const GivenRules& given, Record& record) {
  if (value.name == "SZ") return take_size(value, record);
  if (value.name == "RU") return take_rule(value, given, record);
  // Gomoku is 4, but its editors write the other two as well.
  const auto game = whole_number(bare(value.text));
  if (value.name != "GM" || !game || game == 1 || game == 4 || game == 5) return std::nullopt;
  return fmt::format("{} is another game; gomoku is GM[4]", shown(value));
}

// Turns moves and set-up stones into moves by turns.
class Stones {
 public:
  Stones(Record& record, bool tt_is_pass) : record_(record), tt_is_pass_(tt_is_pass) {}

  std::optional<RecordError> take(const SgfValue& value) {
    const bool is_move = value.name == "B" || value.name == "W";
    if (!is_move && value.name != "AB" && value.name != "AW" && value.name != "AE") return std::nullopt;
    if (auto error = is_move ? play_set_up() : std::nullopt) return error;
    const std::string_view text = bare(value.text);
    if (text.empty() || (is_move && tt_is_pass_ && text == "tt")) {
      if (is_move && !pass_)
        pass_ = RecordError{value.line, fmt::format("{} is a pass, which no game here allows", shown(value))};
      return std::nullopt;
    }
    // A pass at the very end changes nothing.
    if (pass_) return pass_;
    if (auto complaint = is_move ? take_move(value) : take_set_up(value))
      return RecordError{value.line, *complaint};
    return std::nullopt;
  }

  // The stones that were set up since the last move become moves, if the sides can have laid them by turns.
  std::optional<RecordError> play_set_up() {
    std::array<std::vector<Stone>, 2> by_turn;
    for (const Stone& stone : set_up_) by_turn.at(stone.side == turn() ? 0 : 1).push_back(stone);
    if (by_turn[0].size() - by_turn[1].size() > 1) {
      const auto black = std::ranges::count(set_up_, Side::x, &Stone::side);
      return RecordError{
          set_up_.front().line,
          fmt::format("this sets up {} black and {} white stones, which no moves by turns give", black,
                      std::ssize(set_up_) - black)};
    }
    const bool ordered = is_written_as_moves();
    for (std::size_t index = 0; index < set_up_.size(); ++index) {
      const Stone& stone = by_turn.at(index % 2).at(index / 2);
      if (!ordered) record_.unordered.push_back(record_.moves.size());
      record_.add(stone.cell, stone.line);
    }
    set_up_.clear();
    return std::nullopt;
  }

 private:
  struct Stone {
    Cell cell;
    Side side = Side::x;
    int node = 0;
    int line = 0;
  };

  [[nodiscard]] Side turn() const { return side_after(static_cast<int>(record_.moves.size())); }

  [[nodiscard]] bool is_written_as_moves() const {
    return std::ranges::adjacent_find(set_up_, [](const Stone& stone, const Stone& next) {
             return stone.node == next.node || stone.side == next.side;
           }) == set_up_.end();
  }

  static std::string not_a_point(const SgfValue& value) {
    return fmt::format("{} is not a point, which is two letters", shown(value));
  }

  Complaint count_point() {
    if (++points_ <= most_points) return std::nullopt;
    return fmt::format("the main line has more than {} points", most_points);
  }

  Complaint take_move(const SgfValue& value) {
    const auto cell = point_in(bare(value.text));
    if (!cell) return not_a_point(value);
    if ((value.name == "B") != (turn() == Side::x)) {
      return fmt::format("{} is out of turn: move {} is {}'s", shown(value), record_.moves.size() + 1,
                         turn() == Side::x ? "black" : "white");
    }
    record_.add(*cell, value.line);
    return count_point();
  }

  // The value is a point, or two corners of a rectangle.
  Complaint take_set_up(const SgfValue& value) {
    const auto corners = halves(value.text);
    const auto first = point_in(corners[0]);
    const auto last = point_in(corners[1]);
    if (!first || !last || first->row > last->row || first->col > last->col) return not_a_point(value);
    for (int row = first->row; row <= last->row; ++row) {
      for (int col = first->col; col <= last->col; ++col) {
        if (auto complaint = set_up({row, col}, value)) return complaint;
      }
    }
    return std::nullopt;
  }

  Complaint set_up(Cell cell, const SgfValue& value) {
    if (value.name != "AE") {
      set_up_.push_back({cell, value.name == "AB" ? Side::x : Side::o, value.node, value.line});
    } else if (std::ranges::count(record_.moves, cell) > 0) {
      return fmt::format("{} takes a stone off the board, which no game here allows", shown(value));
    } else {
      std::erase_if(set_up_, [&](const Stone& stone) { return stone.cell == cell; });
    }
    return count_point();
  }

  Record& record_;
  bool tt_is_pass_;
  std::vector<Stone> set_up_;
  std::optional<RecordError> pass_;
  std::size_t points_ = 0;
};

std::optional<RecordError> take_stones(const std::vector<SgfValue>& values, const GivenRules& given,
                                       Record& record) {
  Stones stones(record, given.over(record).rules().size <= largest_board_with_tt_as_pass);
  for (const SgfValue& value : values) {
    if (auto error = stones.take(value)) return error;
  }
  return stones.play_set_up();
}

// Without a move, it takes a game's root and no more to be a game that has not begun.
bool is_empty_game(const std::vector<SgfValue>& values) {
  const auto is_setting = [](const SgfValue& value) { return value.name == "GM" || value.name == "SZ"; };
  return std::ranges::any_of(values, is_setting) && values.back().node == 1;
}

int size_for(const std::vector<Cell>& moves) {
  int size = gomoku_size;
  for (const Cell cell : moves) size = std::max({size, cell.row + 1, cell.col + 1});
  return size;
}

}  // namespace

std::string_view sgf_charset(std::string_view bytes) {
  constexpr std::size_t far_enough = 1000;
  bytes = bytes.substr(0, far_enough);
  const std::size_t property = bytes.find("CA[");
  if (!bare(bytes).starts_with('(') || property == std::string_view::npos) return "";
  const std::string_view name = bytes.substr(property + 3);
  return name.substr(0, name.find(']'));
}

Reading read_sgf(const Lines& lines, const GivenRules& given) {
  const auto scanned = read_main_line(lines);
  if (const auto* error = std::get_if<RecordError>(&scanned)) return *error;
  const auto& [values, games] = std::get<SgfMainLine>(scanned);
  Record record;
  record.notation = Notation::from_one;
  record.games = games;
  for (const SgfValue& value : values) {
    if (auto complaint = take_setting(value, given, record)) return RecordError{value.line, *complaint};
  }
  if (auto error = take_stones(values, given, record)) return *error;
  if (record.moves.empty() && !is_empty_game(values)) {
    return RecordError{lines.number(),
                       "no moves found in this SGF's main line; expected ;B[hh];W[ii] and so on"};
  }
  if (!record.rows) record.size = size_for(record.moves);
  if (!record.k) record.k = usual_k(given, record);
  return record;
}

}  // namespace inarow::records
