// The Piskvork record (.psq), in which gomoku programs exchange games of five in a row.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include <inarow/engine/rules.hpp>

#include "protocol/records/record.hpp"
#include "protocol/records/text.hpp"

namespace inarow {

// The names may hold anything: they are written so that no reader takes them for a move or a formula.
std::string write_psq(int size, std::span<const Cell> moves, std::string_view x_name,
                      std::string_view o_name);

namespace records {

bool opens_psq(std::string_view line);

// From the header on. To read a file's bytes, call `read_record`.
Reading read_psq(Lines lines);

}  // namespace records
}  // namespace inarow
