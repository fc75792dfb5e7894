// From a record's bytes to its rules, its moves and their verdict, for the judge and for an import alike.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include <inarow/engine/judge.hpp>

#include "protocol/given_rules.hpp"
#include "protocol/records/record.hpp"

namespace inarow {

// A `Game` under these rules allows all the moves. So where a renju record ends in a foul, the verdict is B,
// and that last move is in `foul`, not in `moves`.
struct JudgedRecord {
  Rules rules;
  std::vector<Cell> moves;
  Verdict verdict = Verdict::pending;
  std::optional<Cell> foul;
  int games = 1;  // in the file; this is the first
};

// How the caller's user gives rules, and so how an error advises them to.
enum class GivenBy : std::uint8_t { query, flags };

// The given rules override the record's. Any illegal move is an error, and so are rules outside the limits.
std::variant<JudgedRecord, RecordError> judge_record(std::string_view bytes, const GivenRules& given,
                                                     SideLimits limits, GivenBy given_by = GivenBy::query);

}  // namespace inarow
