#include "bots/match/processes/telling_line.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "protocol/records/encoding.hpp"
#include "protocol/records/fields.hpp"
#include "protocol/records/text.hpp"

namespace inarow::match {
namespace {

using records::Fields;
using records::trimmed;

constexpr int most_characters = 200;
constexpr auto npos = std::string_view::npos;

// Of Java, Go, Rust, C++ and Node, where they name no class of error.
constexpr std::array<std::string_view, 6> other_starts{"Exception in thread ", "panic: ",    "thread '",
                                                       "terminate called",     "  what(): ", "FATAL ERROR: "};

Fields lines_of(std::string_view output) {
  Fields lines = records::split_at_any(output, "\r\n");
  std::erase_if(lines, [](std::string_view line) { return trimmed(line).empty(); });
  return lines;
}

std::string shown(std::string_view line) {
  const std::string quoted = records::excerpt(records::valid_utf8(trimmed(line)), most_characters);
  return quoted.substr(1, quoted.size() - 2);
}

bool names_error(std::string_view line) {
  const std::string_view word = line.substr(0, line.find_first_of(" :"));
  return word.ends_with("Error") || word.ends_with("Exception") ||
         std::ranges::any_of(other_starts, [&](std::string_view start) { return line.starts_with(start); });
}

// What `inarow` and the example clients say, without the game's id or the file's path.
std::optional<std::string_view> our_complaint(std::string_view line) {
  using Words = std::pair<std::string_view, std::string_view>;
  for (const auto& [start, end] : {Words{"inarow: resigning game ", ": "}, Words{"inarow: ", ""},
                                   Words{"Resigning game ", ": "}, Words{"Cannot load ", ". "}}) {
    const std::size_t at = line.starts_with(start) ? line.find(end, start.size()) : npos;
    if (at != npos) return line.substr(at + end.size());
  }
  return std::nullopt;
}

std::string place(std::string_view path, std::string_view number) {
  return fmt::format(" ({}, line {})", shown(path.substr(path.rfind('/') + 1)),
                     number.substr(0, number.find_first_not_of(records::digits)));
}

// Python puts `  File "PATH", line N` above the error, with up to three indented lines between.
std::optional<std::string> python_place(const Fields& lines, std::size_t error) {
  constexpr std::string_view start = "  File \"";
  constexpr std::string_view middle = "\", line ";
  for (std::size_t at = error; at-- > 0 && lines[at].starts_with(' ');) {
    const std::string_view line = lines[at];
    const std::size_t end = line.find(middle);
    if (!line.starts_with(start) || end == npos || end < start.size()) continue;
    return place(line.substr(start.size(), end - start.size()), line.substr(end + middle.size()));
  }
  return std::nullopt;
}

// Node puts `    at NAME (file://PATH:LINE:COLUMN)` below it.
std::optional<std::string> node_place(const Fields& lines, std::size_t error) {
  if (error + 1 == lines.size() || !lines[error + 1].starts_with("    at ")) return std::nullopt;
  const std::string_view line = lines[error + 1].substr(0, lines[error + 1].rfind(':'));
  const std::size_t colon = line.rfind(':');
  if (colon == npos || line.find("file://") == npos) return std::nullopt;
  return place(line.substr(0, colon), line.substr(colon + 1));
}

}  // namespace

std::optional<std::string> error_line(std::string_view output) {
  const Fields lines = lines_of(output);
  for (std::size_t at = lines.size(); at-- > 0;) {
    const std::string_view line = lines[at];
    if (const auto complaint = our_complaint(line)) return shown(*complaint);
    // A class of the program's own may have any name, but it still ends Python's trace.
    const auto in_python = line.starts_with(' ') ? std::nullopt : python_place(lines, at);
    if (in_python) return shown(line) + *in_python;
    if (names_error(line)) return shown(line) + node_place(lines, at).value_or("");
  }
  return std::nullopt;
}

std::optional<std::string> last_line(std::string_view output) {
  const Fields lines = lines_of(output);
  return lines.empty() ? std::nullopt : std::optional(shown(lines.back()));
}

}  // namespace inarow::match
