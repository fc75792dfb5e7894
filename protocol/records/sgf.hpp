// The SGF record, in which editors and renju players keep games: what its properties mean to us.
#pragma once

#include <string_view>

#include "protocol/records/record.hpp"
#include "protocol/records/text.hpp"

namespace inarow::records {

// A point is two of these: its column, then its row.
inline constexpr std::string_view sgf_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

// The encoding that an SGF file names for itself; empty for any other bytes.
std::string_view sgf_charset(std::string_view bytes);

// The main line of the first game.
Reading read_sgf(const Lines& lines, const GivenRules& given);

}  // namespace inarow::records
