#include "protocol/records/columns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "protocol/records/fields.hpp"

namespace inarow::records {
namespace {

constexpr int most_one_digit_columns = 9;

// Without the `.0` that a spreadsheet may add.
Fields words_in(std::string_view line) {
  Fields words = split_at_any(without_remark(line), " \t,;|\"");
  for (std::string_view& word : words) {
    if (word.size() > 2 && word.ends_with(".0")) word.remove_suffix(2);
  }
  return words;
}

bool next_with_moves(Lines& lines) {
  while (lines.next()) {
    if (!is_comment(lines.text())) return true;
  }
  return false;
}

class Drops {
 public:
  explicit Drops(const GivenRules& given) {
    record_.notation = Notation::columns;
    if (!given.size && !given.rows && !given.cols)
      static_cast<GivenRules&>(record_) = rules_of(Preset::connect4);
    rules_ = given.over(record_).rules();
  }

  // `alone` if the file has no other line of moves.
  Complaint take_line(std::string_view line, int number, bool alone) {
    if (has_gap(line)) return fmt::format("{} lacks a column between two separators", excerpt(line));
    Fields words = words_in(line);
    if (words.size() == 2 && is_score(words[1]) && is_unbroken(words[0])) words.pop_back();
    if (!alone && (words.size() != 1 || is_unbroken(words[0]))) {
      return fmt::format(
          "{} has several columns, and so may be one game of several; give one game a file, "
          "on one line or with a column a line",
          excerpt(line));
    }
    for (const std::string_view word : words) {
      if (!all_digits(word)) {
        return fmt::format("{} is not a column's number; correct it, or put # before it", excerpt(word));
      }
      if (!is_unbroken(word)) {
        drop(whole_number(word).value_or(0), number);
      } else if (words.size() == 1) {
        for (const char digit : word) drop(digit - '0', number);
      } else {
        return fmt::format("{} is not one column; separate all the columns, or none", excerpt(word));
      }
    }
    return std::nullopt;
  }

  Record finish() && { return std::move(record_); }

 private:
  // Several columns with nothing between them.
  [[nodiscard]] bool is_unbroken(std::string_view word) const {
    return word.size() > 1 && rules_.cols() <= most_one_digit_columns;
  }

  // Pons' test sets give one after each position: at most the number of marks that a side has.
  [[nodiscard]] bool is_score(std::string_view word) const {
    const auto score = whole_number(word);
    return score && std::abs(*score) <= rules_.cell_count() / 2;
  }

  // A mark too many stays on the top row, where the judge finds its column full.
  void drop(int column, int line) {
    record_.add({std::max(0, rules_.rows() - ++heights_[column]), column - 1}, line);
  }

  Record record_;
  Rules rules_;
  std::map<int, int> heights_;
};

}  // namespace

bool opens_columns(Lines lines) {
  const Fields words = words_in(lines.text());
  if (words.empty() || !all_digits(words[0])) return false;
  if (words.size() != 2 || words[0].size() > 3 || has_words(words[1])) return true;
  // Two short numbers are a row and a column if more lines follow, or if one is 0, which is no column.
  const bool has_zero = words[0] == "0" || (words[0].size() == 1 && words[1] == "0");
  return !has_zero && !next_with_moves(lines);
}

Reading read_columns(Lines lines, const GivenRules& given) {
  Lines later = lines;
  const bool alone = !next_with_moves(later);
  Drops drops(given);
  do {
    if (auto complaint = drops.take_line(lines.text(), lines.number(), alone)) {
      return RecordError{lines.number(), *complaint};
    }
  } while (next_with_moves(lines));
  return std::move(drops).finish();
}

}  // namespace inarow::records
