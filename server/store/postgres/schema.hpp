// The tables and functions, as the scripts that make each version from the one before.
#pragma once

#include <span>
#include <string_view>

namespace inarow::postgres {

using Scripts = std::span<const std::string_view>;

// A version is the number of scripts that have run.
Scripts migrations();

}  // namespace inarow::postgres
