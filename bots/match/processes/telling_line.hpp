// Picks the line of a program's output that says what went wrong. Each is short, and safe on a terminal.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace inarow::match {

// The last that names an error, such as `SyntaxError: invalid syntax (bot.py, line 3)`.
std::optional<std::string> error_line(std::string_view output);

std::optional<std::string> last_line(std::string_view output);

}  // namespace inarow::match
