// The Piskvork record (.psq), in which gomoku programs exchange games of five in a row.
#pragma once

#include <string_view>

#include "protocol/records/record.hpp"
#include "protocol/records/text.hpp"

namespace inarow::records {

bool opens_psq(std::string_view line);

// From the header on. To read a file's bytes, call `read_record`.
Reading read_psq(Lines lines);

}  // namespace inarow::records
