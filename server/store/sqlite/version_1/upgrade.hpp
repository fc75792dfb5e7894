// Replaces the contents of a version 1 database with the same in today's version.
#pragma once

#include <string>

#include "server/store/sqlite/connection.hpp"

namespace inarow::sqlite::version_1 {

// Builds the new database in a file beside `path`, and then writes it over the old one in one transaction.
// So the file keeps its owner, links and lock, and holds one version whole wherever the program is killed.
// Throws for `about_file`.
void upgrade(Connection& connection, const std::string& path);

// Removes the file that a killed upgrade left beside `path`, if any.
void remove_unfinished_upgrade(const std::string& path);

}  // namespace inarow::sqlite::version_1
