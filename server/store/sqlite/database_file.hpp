// Opens a database file for one server: refuses what is not ours, and upgrades one of version 1.
#pragma once

#include <optional>
#include <string>

#include "server/store/sqlite/connection.hpp"
#include "server/store/sqlite/file_lock.hpp"

namespace inarow::sqlite {

// Whether the file is small enough for every page to be checked when it is opened.
bool is_checked_at_start(Connection& connection);

class DatabaseFile {
 public:
  // Creates a missing file. Throws for `about_file`, leaving the file as it was, if it is foreign, newer,
  // corrupt or in use.
  explicit DatabaseFile(const std::string& path);

  // Says that the contents are sound, and opens the reader. Until then, closing leaves alone a WAL that was
  // already there.
  void accept();

  Connection& writer() { return writer_; }
  Connection& reader() { return *reader_; }

 private:
  FileLock lock_;
  std::string path_;
  Connection writer_;
  std::optional<Connection> reader_;
};

}  // namespace inarow::sqlite
