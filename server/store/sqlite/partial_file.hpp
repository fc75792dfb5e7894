// A file that gets its name only once it is whole, and that an error or a signal does not leave behind.
#pragma once

#include <filesystem>

namespace inarow::sqlite {

// It takes over the signals that end a process, so there may be only one at a time. Failures throw
// std::runtime_error with the rest of a sentence about the destination.
class PartialFile {
 public:
  // Also removes the partial files that killed processes left in the same folder.
  explicit PartialFile(const std::filesystem::path& destination);
  ~PartialFile();
  PartialFile(const PartialFile&) = delete;
  PartialFile& operator=(const PartialFile&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  // Gives it its name, unless that is taken. Both it and the name are then on disk.
  void finish(std::filesystem::perms permissions);

 private:
  std::filesystem::path destination_;
  std::filesystem::path path_;
  int descriptor_ = -1;  // holds the lock that shows it to be in use
};

// SQLite would lay such a log over the new file.
void refuse_stray_wal(const std::string& destination);

}  // namespace inarow::sqlite
