// Holds a database file against other servers.
#pragma once

#include <string>

namespace inarow::sqlite {

// Closing any descriptor of a file drops SQLite's own locks on it, so this must outlive every connection.
class FileLock {
 public:
  // Creates a missing file. Throws std::runtime_error with the rest of a sentence about the file.
  explicit FileLock(const std::string& path, const std::string& advice = "Stop it, or choose another --db");
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

 private:
  int descriptor_;
};

}  // namespace inarow::sqlite
