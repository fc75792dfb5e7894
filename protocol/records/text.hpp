// Turns text as an editor or a spreadsheet saved it into plain lines.
#pragma once

#include <string>
#include <string_view>

namespace inarow::records {

// Valid UTF-8 in which lines end in LF, and spaces, digits and separators are ASCII's.
std::string plain_text(std::string_view utf8);

// Blanks what copying adds: the Markdown fence of a chat, and the end-of-file mark of Windows' `copy`.
std::string without_wrapping(std::string text);

std::string_view trimmed(std::string_view text, std::string_view padding = " \t");

// A short piece of the input in quotes, safe to print on a terminal.
std::string excerpt(std::string_view text, int most = 40);

// A cursor over the lines that are not blank.
class Lines {
 public:
  explicit Lines(std::string_view text) : from_here_(text), unread_(text) {}

  bool next();
  [[nodiscard]] int number() const { return number_; }
  [[nodiscard]] std::string_view text() const { return line_; }
  [[nodiscard]] std::string_view from_here() const { return from_here_; }
  [[nodiscard]] bool lacks_line_end() const { return from_here_.find('\n') == std::string_view::npos; }

 private:
  std::string_view from_here_;
  std::string_view unread_;
  std::string_view line_;
  int number_ = 0;
};

}  // namespace inarow::records
