// Reads a game record in any format that we know: JSON, text or CSV, and Piskvork .psq.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <inarow/engine/rules.hpp>

namespace inarow {

inline constexpr std::size_t max_record_mib = 16;
inline constexpr std::size_t max_record_bytes = max_record_mib << 20U;

// The moves as written, legal or not, and those settings that the record states.
struct Record {
  std::vector<Cell> moves;
  std::vector<int> lines;  // where each move stands in the file, from 1
  std::optional<int> size;
  std::optional<int> k;
  std::optional<Rule> rule;
  int counts_from = 0;  // the file's own name for the first row; `moves` always count from 0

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

using Reading = std::variant<Record, RecordError>;

// Takes a file's bytes, and tells the encoding and the format from them.
Reading read_record(std::string_view bytes);

}  // namespace inarow
