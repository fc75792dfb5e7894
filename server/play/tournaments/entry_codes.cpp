#include "server/play/tournaments/entry_codes.hpp"

#include <algorithm>
#include <cctype>

namespace inarow {

std::string draw_code(Random& random) { return to_string(PlayerId{.secret = draw_secret(random)}); }

std::optional<int> roster_line_of(std::span<const event::RosterLine> roster, std::string_view typed) {
  std::string code;
  for (const unsigned char character : typed) {
    if (std::isalnum(character) != 0) code += static_cast<char>(std::tolower(character));
  }
  std::ranges::replace(code, 'o', '0');
  std::ranges::replace(code, 'i', '1');
  std::ranges::replace(code, 'l', '1');
  const auto line = std::ranges::find(roster, code, &event::RosterLine::code);
  if (line == roster.end()) return std::nullopt;
  return static_cast<int>(line - roster.begin());
}

}  // namespace inarow
