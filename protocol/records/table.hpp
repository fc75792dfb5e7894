// The text and CSV record: a move a line, under an optional header.
#pragma once

#include <string_view>

#include "protocol/records/record.hpp"
#include "protocol/records/text.hpp"

namespace inarow::records {

// True for a header, a move, and whatever may be a mistyped move: skipping that as a title would hand
// every later move to the wrong side.
bool opens_table(std::string_view line);

Reading read_table(Lines lines);

}  // namespace inarow::records
