#include "server/play/tournaments/entry_names.hpp"

#include <fmt/core.h>

#include "protocol/names.hpp"
#include "protocol/terms.hpp"

namespace inarow {

std::string EntryNames::take(const std::string& name) {
  if (taken_.insert(name).second) return name;
  // Room for the suffix of any entrant's number, so that the result is a valid name too.
  constexpr std::size_t longest_suffix = std::string_view(" (128)").size();
  const std::string_view stem = first_code_points(name, max_player_name - longest_suffix);
  for (int& number = last_suffix_.try_emplace(std::string(stem), 1).first->second;;) {
    std::string suffixed = fmt::format("{} ({})", stem, ++number);
    if (taken_.insert(suffixed).second) return suffixed;
  }
}

}  // namespace inarow
