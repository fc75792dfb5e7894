// The database as a file: claiming it for one server, refusing what is not ours, and copying it.
#pragma once

#include <memory>
#include <string>

#include "server/play/ports/store.hpp"

namespace inarow {

class Database;

// Open for writing, migrated and held against other servers for as long as this lives.
class DatabaseFile {
 public:
  // Creates a missing file. Throws std::runtime_error with one line for the user, leaving the file as it
  // was, if it is foreign, newer, corrupt or in use.
  explicit DatabaseFile(const std::string& path);
  ~DatabaseFile();
  DatabaseFile(const DatabaseFile&) = delete;
  DatabaseFile& operator=(const DatabaseFile&) = delete;

  Database& writer() { return *writer_; }
  Database& reader() { return *reader_; }
  Recovered take_recovered() { return std::move(recovered_); }

 private:
  // Closing any descriptor of a file drops SQLite's own locks on it, so this one outlives both connections.
  struct Claim {
    int descriptor = -1;
    ~Claim();
  };

  void claim(const std::string& path);
  void open(const std::string& path);

  Claim claim_;
  std::unique_ptr<Database> writer_;
  std::unique_ptr<Database> reader_;
  Recovered recovered_;
};

// Copies one consistent snapshot, while a server may be writing. `destination` appears whole or not at
// all, and is never overwritten. Throws std::runtime_error with one line for the user.
void back_up(const std::string& source, const std::string& destination);

}  // namespace inarow
