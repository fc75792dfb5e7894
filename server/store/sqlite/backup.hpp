// Copies a database file while a server may be writing to it.
#pragma once

#include <string>

namespace inarow::sqlite {

// Copies one consistent snapshot, of whichever version it is. `destination` appears whole and checked or not
// at all, and is never overwritten. Throws std::runtime_error with one line for the user.
void back_up(const std::string& source, const std::string& destination);

}  // namespace inarow::sqlite
