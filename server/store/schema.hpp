// The tables, their version, and the way from any earlier version to this one.
#pragma once

#include <span>
#include <string_view>

#include "server/store/database.hpp"

namespace inarow {

// Script n takes a database from version n to n + 1. A released script never changes.
std::span<const std::string_view> migrations();

// Returns the database's version, 0 for an empty one. Throws std::runtime_error, with the cause as the
// rest of a sentence about the file, for one that is foreign or newer than `latest`.
int checked_version(Database& database, std::size_t latest = migrations().size());

// Runs the scripts that the database lacks, in one transaction.
void migrate(Database& database, std::span<const std::string_view> scripts = migrations());

}  // namespace inarow
