// A game under gravity as the columns played, from 1 at the left: `4453`.
#pragma once

#include "protocol/records/record.hpp"
#include "protocol/records/text.hpp"

namespace inarow::records {

// Under gravity: whether the text from this line on is columns, and not a table of rows and columns.
bool opens_columns(Lines lines);

Reading read_columns(Lines lines, const GivenRules& given);

}  // namespace inarow::records
