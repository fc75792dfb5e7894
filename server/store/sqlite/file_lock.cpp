#include "server/store/sqlite/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <stdexcept>
#include <system_error>

namespace inarow::sqlite {
namespace {

constexpr mode_t file_mode = 0640;

}  // namespace

FileLock::FileLock(const std::string& path, const std::string& advice)
    : descriptor_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, file_mode)) {
  if (descriptor_ < 0)
    throw std::runtime_error("cannot be opened: " + std::generic_category().message(errno));
  if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
    close(descriptor_);
    throw std::runtime_error("is in use by another inarow server. " + advice);
  }
}

FileLock::~FileLock() { close(descriptor_); }

}  // namespace inarow::sqlite
