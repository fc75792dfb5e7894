// Typed command-line flags that can also be given as INAROW_ variables.
#pragma once

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <functional>
#include <string>
#include <vector>

#include "server/play/time/rate_limit.hpp"

namespace inarow::cli {

// Adds flags under the heading `group`. Values are checked as they are
// stored rather than by CLI11's validators, which some versions let a bad variable slip past in silence.
class Flags {
 public:
  explicit Flags(CLI::App& app) : app_(app) {
    // Without such a callback, CLI11 2.1 reads this command's variables whichever command is run.
    app_.parse_complete_callback([] {});
  }

  std::string group = "Options";

  CLI::Option* finish(CLI::Option* option) const {
    std::string variable = "INAROW_" + option->get_single_name();
    for (char& c : variable) c = c == '-' ? '_' : static_cast<char>(std::toupper(c));
    return option->envname(variable)->group(group);
  }

  // `must` completes "FLAG must be ...", and is said when `store` returns false.
  using Store = std::function<bool(const std::string&)>;
  CLI::Option* add(const std::string& name, const std::string& help, const std::string& must,
                   const Store& store) {
    const auto store_all = [=](const CLI::results_t& values) {
      for (const std::string& value : values) {
        if (store(value)) continue;
        throw CLI::ValidationError(fmt::format("{} must be {}, not '{}'", name, must, value));
      }
      return true;
    };
    return finish(app_.add_option(name, store_all, help)->take_last());
  }

  void text(const std::string& name, std::string& target, const std::string& help, const std::string& must,
            const Store& is_valid) {
    const auto store = [&target, is_valid](const std::string& value) { return is_valid(target = value); };
    add(name, help, must, store)->type_name("TEXT")->default_str(target);
  }

  // `store` throws its own error, which must not quote the value.
  void secret(const std::string& name, const std::string& help,
              const std::function<void(const std::string&)>& store) {
    finish(app_.add_option_function<std::string>(name, store, help)->take_last());
  }

  void list(const std::string& name, std::vector<std::string>& target, const std::string& help,
            const std::string& must, const Store& is_valid) {
    const auto store = [&target, is_valid](const std::string& value) {
      return is_valid(target.emplace_back(value));
    };
    add(name, help + "; repeatable", must, store)->type_name("TEXT")->delimiter(',')->take_all();
  }

  template <class Value>
  void number(const std::string& name, Value& target, const std::string& help, Value min = 1,
              Value max = 1'000'000'000) {
    const auto store = [=, &target](const std::string& value) { return parse(value, min, max, target); };
    add(name, help, fmt::format("a number from {} to {}", min, max), store)
        ->type_name("N")
        ->default_str(fmt::format("{}", target));
  }

  void seconds(const std::string& name, Duration& target, const std::string& help) {
    using Seconds = std::chrono::duration<double>;
    const auto store = [&target](const std::string& value) {
      double count = 0;
      if (!parse(value, 0.001, 1e9, count)) return false;
      target = std::chrono::duration_cast<Duration>(Seconds(count));
      return true;
    };
    add(name, help, "a number of seconds from 0.001 to 1000000000", store)
        ->type_name("SECONDS")
        ->default_str(fmt::format("{}", Seconds(target).count()));
  }

  // 0 is refused, since it could mean at once or never.
  void days(const std::string& name, std::optional<Duration>& target, const std::string& help) {
    using Days = std::chrono::duration<double, std::chrono::days::period>;
    const auto store = [&target](const std::string& value) {
      double count = 0;
      if (!parse(value, std::numeric_limits<double>::min(), 36'500.0, count)) return false;
      target = std::chrono::duration_cast<Duration>(Days(count));
      return true;
    };
    add(name, help, "a number of days above 0 and up to 36500", store)->type_name("DAYS");
  }

  void rate(const std::string& prefix, Rate& target, const std::string& what) {
    number(prefix + "-rate", target.per_second, what + ", a second", 0.001, 1e6);
    number(prefix + "-burst", target.burst, what + ", in a burst", 1, 1'000'000);
  }

 private:
  template <class Value>
  static bool parse(const std::string& text, Value min, Value max, Value& value) {
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    return error == std::errc() && stop == end && value >= min && value <= max;
  }

  CLI::App& app_;
};

}  // namespace inarow::cli
