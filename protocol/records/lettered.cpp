#include "protocol/records/lettered.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/records/fields.hpp"
#include "protocol/records/rule_words.hpp"

namespace inarow::records {
namespace {

Fields words_of_line(std::string_view line) { return split_at_any(without_remark(line), " \t,;|\"'.:-()[]"); }

// The length of the move that the word starts with, or 0.
std::size_t move_length(std::string_view word) {
  if (keyword(word.substr(0, 1)).empty()) return 0;
  const std::size_t length = std::min(word.find_first_not_of(digits, 1), word.size());
  return length > 1 ? length : 0;
}

bool is_moves(std::string_view word) {
  while (const std::size_t length = move_length(word)) word.remove_prefix(length);
  return word.empty();
}

class MoveList {
 public:
  explicit MoveList(const GivenRules& given) {
    record_.notation = Notation::lettered;
    record_.size = gomoku_size;
    record_.k = usual_k(given, record_);
    rows_ = given.over(record_).rules().rows();
  }

  Complaint take_line(std::string_view line, int number) {
    if (has_gap(line)) return fmt::format("{} lacks a move between two separators", excerpt(line));
    const std::size_t earlier_moves = record_.moves.size();
    for (const std::string_view word : words_of_line(line)) {
      if (auto complaint = all_digits(word) ? take_number(word) : take_moves(word, number)) return complaint;
    }
    // That is how a list of openings looks.
    if (earlier_moves > 0 && record_.moves.size() > earlier_moves && has_unbroken_game_) {
      return "this looks like another game; give one game a file, and if it is one, put it on one line";
    }
    return std::nullopt;
  }

  Record finish() && { return std::move(record_); }

 private:
  // A number counts moves, or pairs of them. Any other may be a move that has lost its letter.
  Complaint take_number(std::string_view word) {
    const auto played = static_cast<int>(record_.moves.size());
    numbered_ = numbered_ || played == 0;
    const auto number = whole_number(word);
    if (numbered_ && (number == played + 1 || number == played / 2 + 1)) return std::nullopt;
    return fmt::format("{} is neither a move such as h8 nor the number of move {}", excerpt(word),
                       played + 1);
  }

  Complaint take_moves(std::string_view word, int line) {
    if (!is_moves(word)) {
      return fmt::format("{} is not a move such as h8; correct it, or put # before it", excerpt(word));
    }
    for (int count = 1; !word.empty(); ++count) {
      const std::string_view move = word.substr(0, move_length(word));
      const int from_bottom = whole_number(move.substr(1)).value_or(0);
      record_.add({rows_ - from_bottom, keyword(move).front() - 'a'}, line);
      word.remove_prefix(move.size());
      has_unbroken_game_ = has_unbroken_game_ || count > 2;
    }
    return std::nullopt;
  }

  Record record_;
  int rows_ = 0;
  bool numbered_ = false;
  bool has_unbroken_game_ = false;
};

}  // namespace

bool opens_lettered(std::string_view line) {
  const Fields words = words_of_line(line);
  return !is_comment(line) && std::ranges::any_of(words, is_moves) &&
         std::ranges::all_of(words, [](std::string_view word) { return is_moves(word) || all_digits(word); });
}

bool mentions_lettered_move(std::string_view line) {
  return std::ranges::any_of(words_of_line(line), move_length);
}

Reading read_lettered(Lines lines, const GivenRules& given) {
  MoveList list(given);
  do {
    if (is_comment(lines.text())) continue;
    if (auto complaint = list.take_line(lines.text(), lines.number())) {
      return RecordError{lines.number(), *complaint};
    }
  } while (lines.next());
  return std::move(list).finish();
}

}  // namespace inarow::records
