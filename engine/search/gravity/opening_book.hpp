// Connect Four's opening book: the early positions that take the solver too long, solved beforehand.
#pragma once

#include <string_view>
#include <unordered_map>

#include "engine/search/gravity/four_board.hpp"
#include "engine/search/gravity/verdict.hpp"

namespace inarow::search {

// In the book's text each word is a position, as the columns played, from 1. Then comes `+` for a win or `=`
// for a draw, with a column that keeps it, or `-` for a loss. So `41+4` says that after 4 and 1, x wins by 4.
inline constexpr std::string_view book_signs = "-=+";

class OpeningBook {
 public:
  // The book of book_lines.hpp, read on first use.
  static const OpeningBook& instance();

  // Blank for a position that is not in the book, nor its mirror image.
  [[nodiscard]] Verdict find(const FourPosition& position) const;

 private:
  OpeningBook();
  void add(std::string_view word);

  FourBoard board_{connect_four};
  std::unordered_map<CellBits, Verdict> verdicts_;
  int last_ply_ = 0;
};

}  // namespace inarow::search
