#include "server/store/sqlite/partial_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <random>
#include <system_error>

namespace inarow::sqlite {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view prefix = ".inarow-backup-";
constexpr mode_t owner_only = 0600;

[[noreturn]] void fail(int error = errno) {
  if (error == EEXIST) throw std::runtime_error("already exists. Choose a new name");
  throw std::runtime_error("was not written: " + std::generic_category().message(error));
}

std::atomic<const char*> remove_on_signal = nullptr;

void remove_and_die(int signal) {
  if (const char* path = remove_on_signal) unlink(path);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void handle_signals() {
  // A file-size limit is then an error to report, like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    // Under nohup a hang-up is to be ignored.
    if (std::signal(signal, remove_and_die) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

// An empty file may be one that has not yet been locked.
void remove_abandoned_files(const fs::path& folder) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    if (!entry.path().filename().string().starts_with(prefix) || entry.file_size(ignored) == 0) continue;
    const int descriptor = open(entry.path().c_str(), O_RDWR | O_NOFOLLOW | O_CLOEXEC);
    if (descriptor < 0) continue;
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) fs::remove(entry, ignored);
    close(descriptor);
  }
}

void rename_unless_taken(const fs::path& from, const fs::path& to) {
  if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return;
  // NFS has no such rename.
  if (errno != EINVAL) fail();
  if (fs::exists(fs::symlink_status(to))) fail(EEXIST);
  if (std::rename(from.c_str(), to.c_str()) != 0) fail();
}

// Returns errno, or 0. A folder that may only be written to, or whose file system has no such sync, passes.
int sync_folder(const fs::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return errno == EACCES ? 0 : errno;
  const int error = fsync(descriptor) == 0 || errno == EINVAL ? 0 : errno;
  close(descriptor);
  return error;
}

}  // namespace

PartialFile::PartialFile(const fs::path& destination) : destination_(fs::absolute(destination)) {
  if (fs::exists(fs::symlink_status(destination_))) fail(EEXIST);
  const fs::path folder = destination_.parent_path();
  remove_abandoned_files(folder);
  path_ = folder / fmt::format("{}{:08x}.partial", prefix, std::random_device()());
  handle_signals();
  descriptor_ = open(path_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, owner_only);
  if (descriptor_ < 0) fail();
  remove_on_signal = path_.c_str();
  flock(descriptor_, LOCK_EX);
}

PartialFile::~PartialFile() {
  unlink(path_.c_str());
  remove_on_signal = nullptr;
  close(descriptor_);
}

void PartialFile::finish(fs::perms permissions) {
  fchmod(descriptor_, static_cast<mode_t>(permissions));  // which FAT may refuse
  if (fsync(descriptor_) != 0) fail();
  rename_unless_taken(path_, destination_);
  if (const int error = sync_folder(destination_.parent_path())) {
    unlink(destination_.c_str());
    fail(error);
  }
}

void refuse_stray_wal(const std::string& destination) {
  if (fs::exists(destination + "-wal")) {
    throw std::runtime_error("was not written: an earlier database's -wal file is there. Move that away too");
  }
}

}  // namespace inarow::sqlite
