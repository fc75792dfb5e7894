#include "bots/match/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <system_error>

namespace inarow::match {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const std::string& what, int cause = errno) {
  throw std::system_error(cause, std::generic_category(), what);
}

}  // namespace

std::string read_file(const fs::path& file, std::size_t most) {
  std::ifstream input(file, std::ios::binary);
  std::string bytes;
  std::array<char, 16384> block{};
  while (input && bytes.size() < most) {
    input.read(block.data(), static_cast<std::streamsize>(std::min(block.size(), most - bytes.size())));
    bytes.append(block.data(), static_cast<std::size_t>(input.gcount()));
  }
  if (!input.is_open() || input.bad()) fail("cannot read " + file.string());
  return bytes;
}

void replace_file(const fs::path& file, std::string_view bytes, int mode) {
  const std::string partial = file.string() + ".partial";
  const int descriptor = ::open(partial.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, mode);
  ssize_t count = descriptor;
  while (count >= 0 && !bytes.empty()) {
    count = ::write(descriptor, bytes.data(), bytes.size());
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  const bool written = count >= 0 && ::fsync(descriptor) == 0;
  const int cause = errno;
  if (descriptor >= 0) ::close(descriptor);
  if (!written) fail("cannot write " + file.string(), cause);
  fs::rename(partial, file);
}

TemporaryFolder::TemporaryFolder() {
  std::string name = fs::absolute(fs::temp_directory_path() / "inarow-match-XXXXXX");
  if (::mkdtemp(name.data()) == nullptr) fail("cannot make " + name);
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace inarow::match
