// Reads and writes whole files, and keeps a temporary folder.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace inarow::match {

// Up to `most` bytes from its start. Throws std::system_error.
std::string read_file(const std::filesystem::path& file, std::size_t most);

// Whatever stops the program, the file holds either what it held or all of this. Throws std::system_error.
void replace_file(const std::filesystem::path& file, std::string_view bytes, int mode = 0666);

class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace inarow::match
