#include "engine/search/gravity/opening_book.hpp"

#include <algorithm>
#include <ranges>

#include "engine/search/gravity/book_lines.hpp"

namespace inarow::search {

const OpeningBook& OpeningBook::instance() {
  static const OpeningBook book;
  return book;
}

OpeningBook::OpeningBook() {
  for (const std::string_view line : book_lines) {
    for (const auto word : std::views::split(line, ' ')) add({word.begin(), word.end()});
  }
}

void OpeningBook::add(std::string_view word) {
  const std::size_t sign = word.find_first_of(book_signs);
  FourPosition position;
  for (const char digit : word.substr(0, sign)) position = board_.dropped(position, digit - '1');
  last_ply_ = std::max(last_ply_, position.ply);

  Verdict verdict{static_cast<Value>(static_cast<int>(book_signs.find(word[sign])) - 1)};
  if (verdict.value != Value::loss) verdict.col = word.back() - '1';
  verdicts_.emplace(position.key(), verdict);
  if (verdict.col) verdict.col = board_.cols() - 1 - *verdict.col;
  verdicts_.emplace(board_.mirrored(position.key()), verdict);
}

Verdict OpeningBook::find(const FourPosition& position) const {
  if (position.ply > last_ply_) return {};
  const auto found = verdicts_.find(position.key());
  return found == verdicts_.end() ? Verdict{} : found->second;
}

}  // namespace inarow::search
