// What a record reads as, in a few words that a test can compare.
#pragma once

#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "protocol/records/verdict.hpp"

namespace inarow {

// "01 20" for the moves (0,1) and (2,0); "line N: message" for a refusal.
inline std::string read(const std::string& bytes, const GivenRules& given = {}) {
  const Reading reading = read_record(bytes, given);
  if (const auto* error = std::get_if<RecordError>(&reading)) {
    return "line " + std::to_string(error->line) + ": " + error->message;
  }
  std::string moves;
  for (const Cell cell : std::get<Record>(reading).moves) {
    moves += (moves.empty() ? "" : " ") + std::to_string(cell.row) + std::to_string(cell.col);
  }
  return moves;
}

inline JudgedRecord judged(const std::string& bytes, const GivenRules& given = {}) {
  const auto result = judge_record(bytes, given, {});
  if (const auto* error = std::get_if<RecordError>(&result)) FAIL(bytes, " gave ", to_string(*error));
  return std::get<JudgedRecord>(result);
}

// The verdict, or the error.
inline std::string answer(const std::string& bytes, const GivenRules& given = {}) {
  const auto result = judge_record(bytes, given, {});
  if (const auto* error = std::get_if<RecordError>(&result)) return to_string(*error);
  return std::string(name_of(std::get<JudgedRecord>(result).verdict));
}

struct RefusedText {
  std::string text;
  int line;
  std::string cause;
};

inline void check_refusals(const std::vector<RefusedText>& refusals, const GivenRules& given = {}) {
  for (const RefusedText& refusal : refusals) {
    const auto result = judge_record(refusal.text, given, {});
    INFO(refusal.text.substr(0, 200));
    const auto* error = std::get_if<RecordError>(&result);
    REQUIRE(error != nullptr);
    INFO(error->message);
    CHECK(error->line == refusal.line);
    CHECK(error->message.find(refusal.cause) != std::string::npos);
  }
}

}  // namespace inarow
