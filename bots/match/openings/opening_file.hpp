// Reads a list of openings, one a line: lettered, as offsets from the centre, or under gravity as columns.
#pragma once

#include <cstddef>
#include <string_view>
#include <variant>
#include <vector>

#include "protocol/records/record.hpp"

namespace inarow::match {

using Opening = std::vector<Cell>;

struct OpeningList {
  std::vector<Opening> openings;
  int duplicates = 0;     // lines left out, since an earlier one gives the same position
  bool has_more = false;  // past the number asked for
};

// Takes a file's bytes, and reads until it has `most` openings. Each is legal, and leaves a game to play.
std::variant<OpeningList, RecordError> read_openings(std::string_view bytes, const Rules& rules,
                                                     std::size_t most);

}  // namespace inarow::match
