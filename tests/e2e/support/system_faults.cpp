// Preloaded into a server, this lets a test hold its syncs and move its date, with files in its folder.
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <ctime>

namespace {

int sync_when_allowed(long call, int descriptor) {
  constexpr useconds_t poll_us = 2000;
  while (access("hold-syncs", F_OK) == 0) usleep(poll_us);
  return static_cast<int>(syscall(call, descriptor));
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's names are reserved.
extern "C" int fsync(int descriptor) { return sync_when_allowed(SYS_fsync, descriptor); }

extern "C" int fdatasync(int descriptor) { return sync_when_allowed(SYS_fdatasync, descriptor); }

// The date is ahead by as many days as the file has bytes.
extern "C" int clock_gettime(clockid_t clock, timespec* time) noexcept {
  constexpr time_t day_s = 86'400;
  const auto result = static_cast<int>(syscall(SYS_clock_gettime, clock, time));
  struct stat file = {};
  if (clock == CLOCK_REALTIME && stat("days-ahead", &file) == 0) time->tv_sec += file.st_size * day_s;
  return result;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
