// SGF's syntax: finds the main line of a file's first game, and checks that the rest is well formed.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "protocol/records/record.hpp"
#include "protocol/records/text.hpp"

namespace inarow::records {

// One value of a property, as written between its brackets.
struct SgfValue {
  std::string name;
  std::string_view text;
  int node = 0;  // from 1
  int line = 0;
};

struct SgfMainLine {
  std::vector<SgfValue> values;
  int games = 0;
};

inline constexpr std::size_t max_main_line_values = 100'000;

bool opens_sgf(const Lines& lines);

// Takes time in proportion to the text, and no memory for variations, however deep they nest.
std::variant<SgfMainLine, RecordError> read_main_line(const Lines& lines);

}  // namespace inarow::records
