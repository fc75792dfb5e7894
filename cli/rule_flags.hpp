// The flags that say which game is played, the same for every command that takes them.
#pragma once

#include <CLI/CLI.hpp>
#include <algorithm>
#include <string>

#include "protocol/given_rules.hpp"

namespace inarow::cli {

class RuleFlags {
 public:
  // This object must outlive the parsing.
  void add_to(CLI::App& app, SideLimits limits) {
    const CLI::Range range(limits.min, limits.max);
    add_word(app, "--game", preset_, "A well-known game; the other flags override its rules");
    app.add_option("--size", flags_.size, "The side of a square board")->check(range);
    app.add_option("--rows", flags_.rows, "With --cols, in place of --size")->check(range);
    app.add_option("--cols", flags_.cols, "With --rows, in place of --size")->check(range);
    app.add_option("--k", flags_.k, "Marks in a row to win (default: the shorter side)")->check(range);
    add_word(app, "--rule", flags_.rule, "Under exact a longer run wins nothing; renju also gives x fouls");
    app.add_flag_function(
        "--gravity,!--no-gravity", [this](std::int64_t count) { flags_.gravity = count > 0; },
        "Marks fall to the bottom of their column");
    add_word(app, "--opening-rule", flags_.opening_rule, "How the players' sides are settled");
  }

  [[nodiscard]] GivenRules given() const { return preset_ ? flags_.over(rules_of(*preset_)) : flags_; }

 private:
  template <Worded Enum>
  static void add_word(CLI::App& app, const std::string& name, std::optional<Enum>& target,
                       const std::string& help) {
    const auto choices = words_of(Enum{});
    app.add_option_function<std::string>(
           name, [&target](const std::string& word) { target = named<Enum>(word); }, help)
        ->check(CLI::IsMember(std::vector<std::string>(choices.begin(), choices.end())));
  }

  std::optional<Preset> preset_;
  GivenRules flags_;
};

// Such as "--opening-rule must be left out under gravity".
inline std::string in_flags(const RulesError& error) {
  std::string flag(error.field);
  std::ranges::replace(flag, '_', '-');
  return "--" + flag + " must " + error.must;
}

// Someone who asks only for a large board most likely wants five in a row.
inline std::optional<std::string> long_row_note(const GivenRules& given) {
  const int k = given.rules().k;
  if (given.k || k <= 5) return std::nullopt;
  return "without --k, this board means " + std::to_string(k) + " in a row. For five in a row, add --k 5";
}

}  // namespace inarow::cli
