// The tables, their version, and the scripts that lead from version 2 to the latest.
#pragma once

#include <span>
#include <string_view>

#include "server/store/sqlite/connection.hpp"

namespace inarow::sqlite {

// The first script makes version 2 from nothing, and each later one the next version. A released script
// never changes. No script leads on from version 1: version_1/ copies it instead.
std::span<const std::string_view> migrations();

// Returns the database's version, 0 for an empty one. Throws std::runtime_error, with the cause as the
// rest of a sentence about the file, for one that is foreign or newer than `scripts` lead.
int checked_version(Connection& connection, std::span<const std::string_view> scripts = migrations());

// Runs the scripts that the database lacks. Call it inside a transaction. It must not be of version 1.
void migrate(Connection& connection, std::span<const std::string_view> scripts = migrations());

}  // namespace inarow::sqlite
