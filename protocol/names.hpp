// What counts as a name, for a player or a tournament.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace inarow {

// The text trimmed and in NFC; nothing if it is too long, has nothing visible, or holds a control or
// direction-override character.
std::optional<std::string> clean_name(std::string_view text, std::size_t max_code_points);

// `name` must be valid UTF-8.
std::string_view first_code_points(std::string_view name, std::size_t count);

}  // namespace inarow
