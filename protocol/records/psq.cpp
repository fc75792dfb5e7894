#include "protocol/records/psq.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/records/fields.hpp"

namespace inarow {
namespace records {
namespace {

constexpr std::string_view magic = "Piskvorky";
constexpr int psq_k = 5;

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

// Checks that the lines after the moves hide no move.
std::optional<RecordError> check_trailer(Lines lines) {
  RecordError interruption{
      lines.number(), fmt::format("{} is not a move (x,y,ms), yet moves follow it", excerpt(lines.text()))};
  bool closed = false;
  do {
    const Fields fields = split(lines.text());
    const auto move = move_in(fields);
    // After -1 comes `R,Tournament`, and a tournament may be named by its year.
    const bool result = closed && fields.size() == 2 && move && move->col <= 1 && move->row > 1000;
    if (move && !result) return interruption;
    closed = closed || unpadded(lines.text()) == "-1";
    if (!closed && !is_comment(lines.text()) && is_damaged_move(lines.text(), fields)) {
      return RecordError{lines.number(), fmt::format("{} is not a move (x,y,ms)", excerpt(lines.text()))};
    }
  } while (lines.next());
  return std::nullopt;
}

std::string name_line(std::string_view name) {
  std::string line = plain_text(name);
  constexpr std::string_view special = ",;|\"\x7F";
  const auto is_special = [&](char letter) {
    return static_cast<unsigned char>(letter) < ' ' || special.find(letter) != std::string_view::npos;
  };
  std::replace_if(line.begin(), line.end(), is_special, ' ');
  const std::string_view bare = trimmed(line);
  return std::string(trimmed(fmt::format("{}{}", starts_with_letter(bare) ? "" : "Player ", bare)));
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
  if (!board || board->row < 1 || board->row > max_board_size) {
    return RecordError{lines.number(), "the header needs a board size, as in \"Piskvorky 15x15\""};
  }
  if (board->row != board->col) {
    return RecordError{lines.number(), fmt::format("the board is {}x{}; only square ones are judged",
                                                   board->col, board->row)};
  }
  Record record{.size = board->row, .k = psq_k, .counts_from = 1};
  bool timed = false;
  while (lines.next()) {
    if (is_comment(lines.text())) continue;
    const Fields fields = split(lines.text());
    const auto move = move_in(fields);
    if (!move) {
      if (auto error = check_trailer(lines)) return *error;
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

}  // namespace records

std::string write_psq(int size, std::span<const Cell> moves, std::string_view x_name,
                      std::string_view o_name) {
  std::string text = fmt::format("{0} {1}x{1}, {2}:{2}, 0\r\n", records::magic, size, size / 2 + 1);
  for (const Cell cell : moves) text += fmt::format("{},{},0\r\n", cell.col + 1, cell.row + 1);
  return text + fmt::format("{}\r\n{}\r\n-1\r\n", records::name_line(x_name), records::name_line(o_name));
}

}  // namespace inarow
