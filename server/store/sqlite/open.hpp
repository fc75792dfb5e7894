// The way in to the SQLite store, which shows nothing of SQLite.
#pragma once

#include <memory>
#include <string>

#include "server/store/database.hpp"

namespace inarow::sqlite {

// Creates a missing file, and holds it against other servers. Throws
// std::runtime_error with one line for the user, leaving the file as it was, if it is foreign, newer,
// corrupt or in use.
std::unique_ptr<Database> open_file(const std::string& path);

// An empty database that is never on disk, for one thread.
std::unique_ptr<Database> open_in_memory();

}  // namespace inarow::sqlite
