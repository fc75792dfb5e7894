// Rules as a request, a URL, a command line or a record gives them: any part may be left out.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "protocol/terms.hpp"

namespace inarow {

struct RulesError {
  std::string_view field;
  std::string must;  // completes "FIELD must ...", and names no other field, so that it suits a flag too
};

struct SideLimits {
  int min = Settings::min_size;  // of k too
  int max = Settings::max_size;
};

struct GivenRules {
  std::optional<int> size;
  std::optional<int> rows;
  std::optional<int> cols;
  std::optional<int> k;
  std::optional<Rule> rule;
  std::optional<bool> gravity;
  std::optional<OpeningRule> opening_rule;

  // These, with the other's wherever these are silent.
  [[nodiscard]] GivenRules over(const GivenRules& fallback) const;

  // The first field that is out of range or at odds with another. The default limits are the server's.
  [[nodiscard]] std::optional<RulesError> error(SideLimits limits = {}) const;

  // With the defaults filled in. They are valid if there is no error.
  [[nodiscard]] Rules rules() const;

  friend bool operator==(const GivenRules&, const GivenRules&) = default;
};
BOOST_DESCRIBE_STRUCT(GivenRules, (), (size, rows, cols, k, rule, gravity, opening_rule))

// The games that people know by name.
enum class Preset : std::uint8_t { tic_tac_toe, connect4, gomoku, swap2, renju };

constexpr auto words_of(Preset) { return words("tic-tac-toe", "connect4", "gomoku", "swap2", "renju"); }

GivenRules rules_of(Preset preset);

}  // namespace inarow
