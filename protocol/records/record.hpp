// Reads a game record in any format that we know: JSON, text or CSV, .psq, SGF, lettered moves and columns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "protocol/given_rules.hpp"

namespace inarow {

inline constexpr std::size_t max_record_mib = 16;
inline constexpr std::size_t max_record_bytes = max_record_mib << 20U;

// How a file names a cell: by numbers from 0 or from 1, as `h8`, or by its column alone.
enum class Notation : std::uint8_t { from_zero, from_one, lettered, columns };

// The moves as written, legal or not, and those rules that the record states or its format implies.
struct Record : GivenRules {
  std::vector<Cell> moves;  // from 0, in any notation
  std::vector<int> lines;   // where each move stands in the file, from 1
  Notation notation = Notation::from_zero;
  std::vector<std::size_t> unordered;  // the indexes of moves that the file sets up in no order
  int games = 1;                       // in the file; the moves are the first's

  void add(Cell cell, int line) {
    moves.push_back(cell);
    lines.push_back(line);
  }

  friend bool operator==(const Record&, const Record&) = default;
};

struct RecordError {
  int line = 0;  // 0 when the error is the whole file's
  std::string message;
};

// Such as "line 3: move 2 is illegal: ...".
std::string to_string(const RecordError& error);

using Reading = std::variant<Record, RecordError>;

// Takes a file's bytes, and tells the encoding and the format from them. Some notations name a cell only once
// the board is known, so it takes the rules that will override the record's.
Reading read_record(std::string_view bytes, const GivenRules& given = {});

}  // namespace inarow
