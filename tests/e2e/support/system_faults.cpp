// Preloaded into the program, this lets a test cause faults by making files in its working folder.
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstddef>
#include <cstdlib>
#include <ctime>

namespace {

bool exists(const char* file) { return access(file, F_OK) == 0; }

int sync_when_allowed(long call, int descriptor) {
  constexpr useconds_t poll_us = 2000;
  while (exists("hold-syncs")) usleep(poll_us);
  struct stat file = {};
  if (exists("fail-folder-syncs") && fstat(descriptor, &file) == 0 && S_ISDIR(file.st_mode)) {
    errno = EIO;
    return -1;
  }
  return static_cast<int>(syscall(call, descriptor));
}

void forbid(unsigned call, unsigned verdict) {
  std::array<sock_filter, 4> rules{{
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, verdict),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  }};
  const sock_fprog filter{rules.size(), rules.data()};
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  if (prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) != 0) std::abort();
}

// As containers and sandboxes do. These files count only at the start.
[[gnu::constructor]] void restrict_io_uring() {
  if (exists("refuse-ring")) forbid(SYS_io_uring_setup, SECCOMP_RET_ERRNO | EPERM);
  if (exists("refuse-batches")) forbid(SYS_io_uring_enter, SECCOMP_RET_ERRNO | EAGAIN);
  if (exists("kill-for-ring")) forbid(SYS_io_uring_setup, SECCOMP_RET_KILL_PROCESS);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's names are reserved.
extern "C" int fsync(int descriptor) { return sync_when_allowed(SYS_fsync, descriptor); }

extern "C" int fdatasync(int descriptor) { return sync_when_allowed(SYS_fdatasync, descriptor); }

// SQLite writes its pages with this, and a WAL's index a byte at a time.
extern "C" ssize_t pwrite64(int descriptor, const void* bytes, size_t size, off64_t offset) {
  static thread_local int pages = 0;
  if (size > 1 && ++pages == 3) {
    if (exists("stop-at-third-page")) std::raise(SIGSTOP);
    if (exists("full-at-third-page")) {
      errno = ENOSPC;
      return -1;
    }
  }
  return syscall(SYS_pwrite64, descriptor, bytes, size, offset);
}

// The date is ahead by as many days as the file has bytes.
extern "C" int clock_gettime(clockid_t clock, timespec* time) noexcept {
  constexpr time_t day_s = 86'400;
  const auto result = static_cast<int>(syscall(SYS_clock_gettime, clock, time));
  struct stat file = {};
  if (clock == CLOCK_REALTIME && stat("days-ahead", &file) == 0) time->tv_sec += file.st_size * day_s;
  return result;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
