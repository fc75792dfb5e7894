// Typed reading of a URL's query, remembering the first parameter that is wrong.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "protocol/given_rules.hpp"
#include "protocol/ids.hpp"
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
                                         const std::vector<std::string_view>& choices) {
    const auto given = text(name);
    if (!given || std::ranges::count(choices, *given) > 0) return given;
    refuse(fmt::format("`{}` must be {}.", name, fmt::join(choices, " or ")));
    return std::nullopt;
  }

  std::optional<bool> flag(std::string_view name) {
    const auto given = choice(name, {"true", "false"});
    return given ? std::optional(given == "true") : std::nullopt;
  }

  // What is not an id is nobody's, and nobody has no games and no rating.
  [[nodiscard]] std::optional<PlayerId> player() const {
    const auto given = text("player");
    return given ? std::optional(parse_id_as<PlayerId>(*given).value_or(PlayerId{})) : std::nullopt;
  }

  template <Worded Enum>
  std::optional<Enum> word(std::string_view name) {
    const auto choices = words_of(Enum{});
    return named<Enum>(choice(name, {choices.begin(), choices.end()}).value_or(""));
  }

  // They have the names of a request's settings, and override those of a `game` given by name.
  GivenRules given_rules() {
    const auto side = [this](std::string_view name) {
      return whole(name, Settings::min_size, Settings::max_size);
    };
    GivenRules given{side("size"), side("rows"), side("cols"), side("k"), word<Rule>("rule")};
    given.gravity = flag("gravity");
    if (text("opening_rule") != "null") given.opening_rule = word<OpeningRule>("opening_rule");
    const auto preset = word<Preset>("game");
    return preset ? given.over(rules_of(*preset)) : given;
  }

  Rules rules() {
    const GivenRules given = given_rules();
    if (const auto fault = given.error()) refuse(fmt::format("`{}` must {}.", fault->field, fault->must));
    return given.rules();
  }

  // Nothing unless the query has a setting.
  std::optional<Rules> rules_if_given() {
    constexpr auto names = words("game", "size", "rows", "cols", "k", "rule", "gravity", "opening_rule");
    const bool is_given =
        std::ranges::any_of(names, [this](std::string_view name) { return text(name).has_value(); });
    return is_given ? std::optional(rules()) : std::nullopt;
  }

  void refuse(std::string_view message) {
    if (!error) error = http_error(400, "bad_field", message);
  }

 private:
  const HttpRequest& request_;
};

}  // namespace inarow
