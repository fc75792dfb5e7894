#include "bots/match/openings/opening_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "protocol/illegal_moves.hpp"
#include "protocol/records/columns.hpp"
#include "protocol/records/encoding.hpp"
#include "protocol/records/fields.hpp"
#include "protocol/records/lettered.hpp"

namespace inarow::match {
namespace {

using namespace records;

Reading read_offsets(std::string_view line, const Rules& rules) {
  if (has_gap(line))
    return RecordError{0, fmt::format("{} lacks a number between two separators", excerpt(line))};
  std::vector<int> numbers;
  for (const std::string_view field : split_at_any(line, " \t,;|\"()[]")) {
    const auto number = whole_number(field);
    if (!number) {
      return RecordError{0,
                         fmt::format("{} is no opening such as h8i9j8 or 0,0, 1,-1, 2,0; correct it, or put "
                                     "# before it",
                                     excerpt(line))};
    }
    numbers.push_back(std::clamp(*number, -Settings::max_size, Settings::max_size));
  }
  if (numbers.size() % 2 != 0) return RecordError{0, fmt::format("{} has an x with no y", excerpt(line))};
  Record record;
  for (std::size_t at = 0; at < numbers.size(); at += 2) {
    record.moves.push_back({rules.rows() / 2 + numbers[at + 1], rules.cols() / 2 + numbers[at]});
  }
  return record;
}

Reading read_line(std::string_view line, const Rules& rules) {
  const GivenRules board{.rows = rules.rows(), .cols = rules.cols(), .k = rules.k, .gravity = rules.gravity};
  Lines alone(line);
  alone.next();
  if (opens_lettered(line) && mentions_lettered_move(line)) return read_lettered(alone, board);
  const bool has_pairs = trimmed(line, " \t,;\"").find(',') != std::string_view::npos;
  if (rules.gravity && !has_pairs && has_digit(line)) return read_columns(alone, board);
  return read_offsets(line, rules);
}

Complaint fault_in(const Opening& opening, const Rules& rules) {
  if (opening.empty()) return "the line has no moves; put # before it";
  if (rules.opening_rule && std::ssize(opening) > Swap2::marks_at_first_choice) {
    return fmt::format("the opening has {} marks, and swap2 begins with at most three", opening.size());
  }
  Game game(rules);
  const auto fault = play_all(game, opening);
  if (game.outcome() != Outcome::pending) return "the opening ends the game";
  if (!fault) return std::nullopt;
  return fmt::format("the opening has its {} (the match's board is {}x{})", *fault, rules.rows(),
                     rules.cols());
}

// The same for any order of the moves.
std::vector<std::int64_t> position_of(const Opening& opening, const Rules& rules) {
  std::vector<std::int64_t> marks;
  for (const Cell cell : opening) marks.push_back(2 * rules.index(cell) + std::ssize(marks) % 2);
  std::ranges::sort(marks);
  return marks;
}

}  // namespace

std::variant<OpeningList, RecordError> read_openings(std::string_view bytes, const Rules& rules,
                                                     std::size_t most) {
  if (bytes.size() > max_record_bytes) {
    return RecordError{0, fmt::format("larger than {} MiB, the limit for openings", max_record_mib)};
  }
  const auto decoded = decode(bytes);
  if (!decoded || decoded->utf8.find('\0') != std::string::npos) {
    return RecordError{0, "not text in any known encoding; save the file as UTF-8"};
  }
  const std::string text = without_wrapping(plain_text(decoded->utf8));

  OpeningList list;
  std::set<std::vector<std::int64_t>> positions;
  for (Lines lines(text); lines.next() && !list.has_more;) {
    if (is_comment(lines.text())) continue;
    Reading reading = read_line(without_remark(lines.text()), rules);
    if (const auto* error = std::get_if<RecordError>(&reading)) {
      const std::string advice =
          decoded->utf8 == bytes
              ? ""
              : fmt::format(" (read as {}; if that is wrong, save the file as UTF-8)", decoded->encoding);
      return RecordError{lines.number(), error->message + advice};
    }
    Opening& opening = std::get<Record>(reading).moves;
    if (const auto fault = fault_in(opening, rules)) return RecordError{lines.number(), *fault};
    if (!positions.insert(position_of(opening, rules)).second) {
      ++list.duplicates;
    } else if (list.openings.size() == most) {
      list.has_more = true;
    } else {
      list.openings.push_back(std::move(opening));
    }
  }
  if (list.openings.empty()) return RecordError{0, "no openings found; expected one a line"};
  return list;
}

}  // namespace inarow::match
