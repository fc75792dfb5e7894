// Turns whatever goes wrong with a database file into one line for the user.
#pragma once

#include <SQLiteCpp/Exception.h>

#include <functional>
#include <string>

namespace inarow::sqlite {

// The error's code without its detail, which some of SQLite's calls add and others don't.
inline int primary_code(const SQLite::Exception& error) { return error.getErrorCode() & 0xFF; }

// Runs `work`, and throws std::runtime_error with the file's name before the cause if it fails. What `work`
// throws of its own must read as the rest of that sentence.
void about_file(const std::string& path, const std::function<void()>& work);

}  // namespace inarow::sqlite
