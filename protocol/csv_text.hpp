// Any text as a CSV cell that a spreadsheet shows as written.
#pragma once

#include <string>
#include <string_view>

namespace inarow {

inline std::string csv_text(std::string_view text) {
  // A spreadsheet runs a cell that starts like a formula, quoted or not; an apostrophe makes it text.
  std::string cell = text.find_first_of("=+-@") == 0 ? "\"'" : "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

}  // namespace inarow
