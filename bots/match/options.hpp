// What the user asks of a match.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "protocol/terms.hpp"
#include "server/play/statistics/sprt.hpp"

namespace inarow::match {

using std::chrono::milliseconds;

// The command line asks for something that cannot be done.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Limits {
  milliseconds move_time{1000};
  milliseconds time_margin{200};  // by which a move may be late
  milliseconds first_move_time{4000};
  milliseconds start_time{20'000};
  std::int64_t memory_mib = 1024;
};

struct Interpreters {
  std::string python = "python3";
  std::string node = "node";
};

struct Options {
  std::vector<std::string> entrants;  // as typed
  Rules rules;
  std::optional<int> games;  // for each pair
  std::string openings;      // a file, "none", or empty to make them
  std::uint64_t seed = 1;
  std::optional<Sprt> sprt;
  Limits limits;
  Interpreters interpreters;
  int concurrency = 1;
  std::uint16_t port = 0;
  std::filesystem::path out;
  bool json = false;
};

// As a command line gives them.
inline std::vector<std::string> flags_for(const Rules& rules) {
  std::vector<std::string> flags{
      "--rows", std::to_string(rules.rows()), "--cols", std::to_string(rules.cols()),
      "--k",    std::to_string(rules.k),      "--rule", std::string(name_of(rules.rule))};
  if (rules.gravity) flags.emplace_back("--gravity");
  if (rules.opening_rule)
    flags.insert(flags.end(), {"--opening-rule", std::string(name_of(*rules.opening_rule))});
  return flags;
}

inline double in_seconds(milliseconds time) { return std::chrono::duration<double>(time).count(); }

}  // namespace inarow::match
