// Typed reading of a URL's query, remembering the first parameter that is wrong.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "server/net/http/messages.hpp"

namespace inarow {

// The most rows that one page of a list may have.
inline constexpr int max_page_size = 100;

// Every getter returns nothing for a parameter that is absent, empty or wrong.
class Parameters {
 public:
  explicit Parameters(const HttpRequest& request) : request_(request) {}

  std::optional<HttpResponse> error;

  [[nodiscard]] std::optional<std::string_view> text(std::string_view name) const {
    const auto found = request_.query.find(name);
    if (found == request_.query.end() || found->second.empty()) return std::nullopt;
    return found->second;
  }

  template <class Integer>
  std::optional<Integer> whole(std::string_view name, Integer min, Integer max) {
    const auto given = text(name);
    if (!given) return std::nullopt;
    Integer value = 0;
    const auto [end, failure] = std::from_chars(given->begin(), given->end(), value);
    if (failure == std::errc() && end == given->end() && value >= min && value <= max) return value;
    refuse(fmt::format("`{}` must be a whole number from {} to {}.", name, min, max));
    return std::nullopt;
  }

  std::optional<std::string_view> choice(std::string_view name,
                                         std::initializer_list<std::string_view> choices) {
    const auto given = text(name);
    if (!given || std::ranges::count(choices, *given) > 0) return given;
    refuse(fmt::format("`{}` must be {}.", name, fmt::join(choices, " or ")));
    return std::nullopt;
  }

 private:
  void refuse(std::string_view message) {
    if (!error) error = http_error(400, "bad_field", message);
  }

  const HttpRequest& request_;
};

}  // namespace inarow
