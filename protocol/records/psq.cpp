#include "protocol/records/psq.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/records/fields.hpp"
#include "protocol/records/rule_words.hpp"

namespace inarow::records {
namespace {

constexpr std::string_view magic = "Piskvorky";

std::string_view unpadded(std::string_view line) { return trimmed(line, " \t,;\""); }

// The header's width and height, as a column and a row.
std::optional<Cell> board_in(std::string_view header) {
  header = unpadded(unpadded(header).substr(magic.size()));
  const std::size_t times = header.find_first_of("xX");
  if (times == std::string_view::npos) return std::nullopt;
  const std::string_view rest = trimmed(header.substr(times + 1));
  const auto width = whole_number(trimmed(header.substr(0, times)));
  const auto height = whole_number(rest.substr(0, rest.find_first_of(" \t,;\"")));
  if (!width || !height) return std::nullopt;
  return Cell{*height, *width};
}

std::optional<Cell> move_in(const Fields& fields) {
  if (fields.size() < 2) return std::nullopt;
  const auto x = whole_number(fields[0]);
  const auto y = whole_number(fields[1]);
  if (!x || !y) return std::nullopt;
  return Cell{*y - 1, *x - 1};
}

// The format ends the moves at any other line, so a mistyped last move would pass for an engine's name.
bool is_damaged_move(std::string_view line, const Fields& fields) {
  const auto numbers = std::count_if(fields.begin(), fields.end(), whole_number);
  if (separator_of(line) != ' ' && numbers >= (has_words(line) ? 2 : 1)) return true;
  return has_digit(line) && !has_words(line) && !starts_with_letter(unpadded(line));
}

// How the game ended: -1 if it was saved by hand, 0 in a tournament, or another number for a fault.
bool is_ending(const Lines& lines, bool after_names) {
  const auto code = whole_number(unpadded(lines.text()));
  if (!code) return false;
  // Straight after the moves, it might be what is left of one.
  return *code <= 0 || after_names || (lines.text().size() == 1 && !lines.lacks_line_end());
}

// Gomocup's `R,League`. The format has no field for the rule, so we name it in the league.
void read_league(const Fields& fields, Record& record) {
  if (fields.size() != 2 || !whole_number(fields[0])) return;
  if (fields[1].starts_with("inarow ") || keyword(fields[1]) == name_of(Rule::renju)) {
    read_rule_words(fields[1], record);
  }
}

// Reads the lines after the moves, and checks that they hide no move.
std::optional<RecordError> read_trailer(Lines lines, Record& record) {
  RecordError stray{lines.number(), fmt::format("{} is not a move (x,y,ms)", excerpt(lines.text()))};
  bool closed = false;
  int names = 0;
  do {
    const Fields fields = split(lines.text());
    const auto move = move_in(fields);
    // After the ending comes `R,Tournament`, and a tournament may be named by its year.
    const bool result = closed && fields.size() == 2 && move && move->col <= 1 && move->row > 1000;
    if (move && !result) return RecordError{stray.line, stray.message + ", yet moves follow it"};
    read_league(fields, record);
    closed = closed || is_ending(lines, names > 0);
    if (closed || is_comment(lines.text())) continue;
    if (is_damaged_move(lines.text(), fields)) {
      return RecordError{lines.number(), fmt::format("{} is not a move (x,y,ms)", excerpt(lines.text()))};
    }
    ++names;
  } while (lines.next());
  // They may all be moves in some other notation.
  if (record.moves.empty() && names > (closed ? 2 : 0)) return stray;
  return std::nullopt;
}

}  // namespace

bool opens_psq(std::string_view line) {
  line = unpadded(line);
  // The word is also Czech for the game, so alone it may be a title.
  return keyword(line.substr(0, magic.size())) == keyword(magic) &&
         (board_in(line) || (has_digit(line) && line.find(':') != std::string_view::npos));
}

Reading read_psq(Lines lines) {
  const auto board = board_in(lines.text());
  if (!board || std::min(board->row, board->col) < 1 || std::max(board->row, board->col) > max_board_size) {
    return RecordError{lines.number(), "the header needs a board size, as in \"Piskvorky 15x15\""};
  }
  Record record;
  record.size = std::max(board->row, board->col);
  record.rows = board->row;
  record.cols = board->col;
  record.k = gomoku_k;
  record.notation = Notation::from_one;
  bool timed = false;
  while (lines.next()) {
    if (is_comment(lines.text())) continue;
    const Fields fields = split(lines.text());
    const auto move = move_in(fields);
    if (!move) {
      if (auto error = read_trailer(lines, record)) return *error;
      break;
    }
    if (fields.size() > 3) {
      return RecordError{lines.number(), fmt::format("{} holds more than x,y,ms", excerpt(lines.text()))};
    }
    if (timed && fields.size() == 2 && lines.lacks_line_end() && !lines.text().ends_with(',')) {
      return RecordError{lines.number(), fmt::format("the file is cut short at {}", excerpt(lines.text()))};
    }
    timed = fields.size() == 3;
    record.add(*move, lines.number());
  }
  return record;
}

}  // namespace inarow::records
