// Lettered moves, such as `h8 i9 j10`: a letter for the column, and the row from 1 at the bottom.
#pragma once

#include <string_view>

#include "protocol/records/record.hpp"
#include "protocol/records/text.hpp"

namespace inarow::records {

// Whether the line holds lettered moves, and nothing else but numbers.
bool opens_lettered(std::string_view line);

// Whether any word of the line starts like a lettered move, so that it is no safe title.
bool mentions_lettered_move(std::string_view line);

Reading read_lettered(Lines lines, const GivenRules& given);

}  // namespace inarow::records
