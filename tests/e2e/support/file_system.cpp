// Preloaded into `inarow backup`, to give it a poorer file system than the test's, and to interrupt it at a
// known point. LACKS lists what the file system lacks. AT_THIRD_WRITE is "stop" or "fill".
#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdarg>
#include <cstdlib>
#include <cstring>

namespace {

bool lists(const char* variable, const char* word) {
  const char* words = std::getenv(variable);
  return words != nullptr && std::strstr(words, word) != nullptr;
}

int refuse(int error) {
  errno = error;
  return -1;
}

}  // namespace

#define REAL(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))

extern "C" int open(const char* path, int flags, ...) {
  const bool unnamed = (flags & O_TMPFILE) == O_TMPFILE;
  if (unnamed && lists("LACKS", "unnamed")) return refuse(EOPNOTSUPP);
  va_list rest;
  va_start(rest, flags);
  const mode_t mode = unnamed || (flags & O_CREAT) != 0 ? va_arg(rest, mode_t) : 0;
  va_end(rest);
  return REAL(open)(path, flags, mode);
}

extern "C" int link(const char* from, const char* to) noexcept {
  return lists("LACKS", "links") ? refuse(EPERM) : REAL(link)(from, to);
}

extern "C" int renameat2(int from_folder, const char* from, int to_folder, const char* to,
                         unsigned flags) noexcept {
  if (lists("LACKS", "noreplace")) return refuse(EINVAL);
  return REAL(renameat2)(from_folder, from, to_folder, to, flags);
}

extern "C" ssize_t pwrite(int descriptor, const void* bytes, size_t size, off_t offset) {
  // The index of the source's log is written a byte at a time, and is not counted.
  static int writes = 0;
  if (size > 1 && ++writes == 3) {
    if (lists("AT_THIRD_WRITE", "fill")) return refuse(ENOSPC);
    if (lists("AT_THIRD_WRITE", "stop")) std::raise(SIGSTOP);
  }
  return REAL(pwrite)(descriptor, bytes, size, offset);
}
