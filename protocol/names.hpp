// What counts as a name, for a player or a tournament.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace inarow {

// The text trimmed and in NFC; nothing if it is too long, has nothing visible, or holds a control or
// direction-override character.
std::optional<std::string> clean_name(std::string_view text, std::size_t max_code_points);
// What `clean_name` asks for, as the end of "it must ...".
std::string name_rule(std::size_t max_code_points);

// A form for comparing what people type, without case, width, invisible characters or surrounding spaces.
// Empty for broken UTF-8, and for text far too long to be a name.
std::string folded(std::string_view text);

// `name` must be valid UTF-8.
std::string_view first_code_points(std::string_view name, std::size_t count);

}  // namespace inarow
