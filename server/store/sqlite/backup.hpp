// Copies a database file while a server may be writing to it.
#pragma once

#include <string>

namespace inarow::sqlite {

// Writes one consistent snapshot, of whichever version it is, to an empty file that is open for reading and
// writing. The file needs no name, gets no journal, and is left to the caller to sync.
// Throws std::system_error if it cannot be written, and otherwise std::runtime_error with one line for the
// user.
void back_up(const std::string& source, int descriptor);

}  // namespace inarow::sqlite
