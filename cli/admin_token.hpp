// The admin token, as `serve` and `admin` both take it.
#pragma once

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <boost/algorithm/string/trim.hpp>

namespace inarow::cli {

// Without the spaces and line ends that a file leaves around it. The error never quotes it, since errors are
// logged.
inline std::string checked_admin_token(const std::string& given, std::string_view source,
                                       std::size_t min_size) {
  constexpr std::size_t max_size = 256;
  std::string token = boost::trim_copy(given);
  const bool is_printable =
      std::ranges::all_of(token, [](char letter) { return letter >= ' ' && letter <= '~'; });
  if (is_printable && token.size() >= min_size && token.size() <= max_size) return token;
  throw CLI::ValidationError(
      fmt::format("{} must be {} to {} printable ASCII characters", source, min_size, max_size));
}

}  // namespace inarow::cli
