#include "protocol/names.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <vector>

namespace inarow {
namespace {

using CodePoint = utf8proc_int32_t;

bool is_line_separator(CodePoint c) { return c == 0x2028 || c == 0x2029; }

bool is_space(CodePoint c) {
  return (c >= '\t' && c <= '\r') || is_line_separator(c) || utf8proc_category(c) == UTF8PROC_CATEGORY_ZS;
}

bool is_forbidden(CodePoint c) {
  const bool overrides_direction = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
  return overrides_direction || is_line_separator(c) || utf8proc_category(c) == UTF8PROC_CATEGORY_CC;
}

// Unassigned code points count as visible: they may be emoji newer than the library.
bool is_visible(CodePoint c) {
  constexpr CodePoint blank_braille = 0x2800;
  if (c == blank_braille || is_space(c) || utf8proc_get_property(c)->ignorable != 0) return false;
  const auto category = utf8proc_category(c);
  return category != UTF8PROC_CATEGORY_CF && category != UTF8PROC_CATEGORY_MN &&
         category != UTF8PROC_CATEGORY_ME;
}

// Composed and trimmed. Empty for broken UTF-8.
std::vector<CodePoint> normalised(std::string_view text, int more_options) {
  // Normalising is quadratic in a run of accents, so hopeless lengths stop here.
  constexpr std::size_t max_bytes = 1024;
  if (text.size() > max_bytes) return {};

  const auto options = static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE | more_options);
  const auto decompose_into = [&](std::vector<CodePoint>& points) {
    return utf8proc_decompose(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                              points.data(), std::ssize(points), options);
  };
  std::vector<CodePoint> points;
  const auto needed = decompose_into(points);
  if (needed <= 0) return {};
  points.resize(needed);
  decompose_into(points);
  points.resize(std::max<utf8proc_ssize_t>(0, utf8proc_normalize_utf32(points.data(), needed, options)));
  points.erase(std::find_if_not(points.rbegin(), points.rend(), is_space).base(), points.end());
  points.erase(points.begin(), std::ranges::find_if_not(points, is_space));
  return points;
}

std::string encoded(const std::vector<CodePoint>& points) {
  std::string text;
  for (const CodePoint point : points) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(point, bytes.data()));
  }
  return text;
}

}  // namespace

std::optional<std::string> clean_name(std::string_view text, std::size_t max_code_points) {
  const auto points = normalised(text, 0);
  if (points.size() > max_code_points || std::ranges::any_of(points, is_forbidden) ||
      std::ranges::none_of(points, is_visible)) {
    return std::nullopt;
  }
  return encoded(points);
}

std::string name_rule(std::size_t max_code_points) {
  return fmt::format(
      "have 1 to {} characters, at least one of them visible, and no control or direction-override "
      "characters",
      max_code_points);
}

std::string folded(std::string_view text) {
  return encoded(normalised(text, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE));
}

std::string_view first_code_points(std::string_view name, std::size_t count) {
  std::size_t bytes = 0;
  for (; count > 0 && bytes < name.size(); --count)
    bytes += utf8proc_utf8class[static_cast<unsigned char>(name[bytes])];
  return name.substr(0, bytes);
}

}  // namespace inarow
