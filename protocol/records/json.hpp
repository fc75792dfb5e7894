// The JSON record: a list of moves, or an object with `moves` and settings, such as a game's `state`.
#pragma once

#include <string_view>

#include "protocol/records/record.hpp"
#include "protocol/records/text.hpp"

namespace inarow::records {

// False for a title in brackets, and for a lone pair such as `[0,0]`, which is a line of a table.
bool opens_json(std::string_view line);

Reading read_json(const Lines& lines);

}  // namespace inarow::records
