// `inarow backup`, whose file appears whole and synced or not at all, and never in place of another.
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <random>
#include <system_error>

#include "cli/command.hpp"
#include "server/server.hpp"
#include "server/store/sqlite/backup.hpp"

namespace inarow::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view partial_prefix = ".inarow-backup-";
constexpr std::string_view partial_suffix = ".partial";
constexpr mode_t owner_only = 0600;

[[noreturn]] void fail(int error = errno) { throw std::system_error(error, std::generic_category()); }

class Descriptor {
 public:
  Descriptor(const fs::path& path, int flags) : number_(open(path.c_str(), flags | O_CLOEXEC, owner_only)) {}
  ~Descriptor() {
    if (is_open()) close(number_);
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  [[nodiscard]] bool is_open() const { return number_ >= 0; }
  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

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

// A running backup holds a lock on its file, so one that can be locked was left by a killed backup.
void remove_abandoned_files(const fs::path& folder) {
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
    const std::string name = entry.path().filename();
    if (!name.starts_with(partial_prefix) || !name.ends_with(partial_suffix)) continue;
    const Descriptor file(entry.path(), O_RDWR | O_NOFOLLOW | O_NONBLOCK);
    if (file.is_open() && flock(file.number(), LOCK_EX | LOCK_NB) == 0) unlink(entry.path().c_str());
  }
}

// By the first way that the file system has: FAT has no links, NFS no such rename, and some FUSE neither.
void rename_unless_taken(const fs::path& from, const fs::path& to) {
  if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return;
  if (errno == EEXIST) fail();
  if (link(from.c_str(), to.c_str()) == 0) {
    unlink(from.c_str());
    return;
  }
  if (errno == EEXIST) fail();
  const Descriptor folder(to.parent_path(), O_RDONLY | O_DIRECTORY);
  flock(folder.number(), LOCK_EX);  // against other backups
  if (fs::exists(fs::symlink_status(to))) fail(EEXIST);
  fs::rename(from, to);
}

// A file being written. It has no name where the file system allows, so that not even SIGKILL leaves it
// behind.
class UnfinishedFile {
 public:
  explicit UnfinishedFile(const fs::path& folder) {
    file_.emplace(folder, O_RDWR | O_TMPFILE);
    if (file_->is_open() && access(path_in_proc().c_str(), F_OK) == 0) return;
    // Another backup may take it for abandoned in the instant before it is locked.
    while (partial_.empty() || !fs::exists(partial_)) create_named(folder);
  }
  ~UnfinishedFile() {
    if (!partial_.empty()) unlink(partial_.c_str());
    remove_on_signal = nullptr;
  }
  UnfinishedFile(const UnfinishedFile&) = delete;
  UnfinishedFile& operator=(const UnfinishedFile&) = delete;

  [[nodiscard]] int descriptor() const { return file_->number(); }

  void finish_as(const fs::path& destination, fs::perms permissions) {
    fchmod(descriptor(), static_cast<mode_t>(permissions));  // which FAT may refuse
    if (fsync(descriptor()) != 0) fail();
    if (!partial_.empty()) {
      rename_unless_taken(partial_, destination);
    } else if (linkat(AT_FDCWD, path_in_proc().c_str(), AT_FDCWD, destination.c_str(), AT_SYMLINK_FOLLOW) !=
               0) {
      fail();
    }
    // Some file systems cannot sync a folder, and a drop box cannot be opened.
    const Descriptor folder(destination.parent_path(), O_RDONLY | O_DIRECTORY);
    if (folder.is_open() && fsync(folder.number()) != 0 && (errno == EIO || errno == ENOSPC)) {
      const int error = errno;
      unlink(destination.c_str());
      fail(error);
    }
  }

 private:
  [[nodiscard]] std::string path_in_proc() const { return fmt::format("/proc/self/fd/{}", descriptor()); }

  void create_named(const fs::path& folder) {
    std::random_device random;
    remove_on_signal = nullptr;
    partial_ = folder / fmt::format("{}{:08x}{:08x}{}", partial_prefix, random(), random(), partial_suffix);
    file_.reset();
    remove_on_signal = partial_.c_str();
    file_.emplace(partial_, O_RDWR | O_CREAT | O_EXCL);
    if (!file_->is_open()) {
      remove_on_signal = nullptr;
      fail();
    }
    flock(descriptor(), LOCK_EX);  // where there are no locks, nobody can take it for abandoned either
  }

  std::optional<Descriptor> file_;
  fs::path partial_;  // empty if it has no name
};

void back_up(const std::string& source, const std::string& destination) {
  if (!fs::exists(source)) throw std::runtime_error(source + " does not exist");
  const fs::perms permissions = fs::status(source).permissions();
  handle_signals();
  try {
    const fs::path path = fs::absolute(destination);
    if (fs::exists(fs::symlink_status(path))) fail(EEXIST);
    remove_abandoned_files(path.parent_path());
    UnfinishedFile file(path.parent_path());
    sqlite::back_up(source, file.descriptor());
    file.finish_as(path, permissions);
  } catch (const std::system_error& error) {
    if (error.code() == std::errc::file_exists) {
      throw std::runtime_error(destination + " already exists. Choose a new name");
    }
    throw std::runtime_error(fmt::format("{} was not written: {}", destination, error.code().message()));
  }
}

}  // namespace

Command add_backup(CLI::App& app) {
  const auto source = std::make_shared<std::string>(ServerOptions().database);
  const auto destination = std::make_shared<std::string>();
  CLI::App* flags = app.add_subcommand("backup", "Copy a database safely, even while a server is using it");
  flags->add_option("--db", *source, "The database to copy")->envname("INAROW_DB")->capture_default_str();
  flags->add_option("DEST", *destination, "The copy, which must not exist yet")->required();
  return {flags, [source, destination] {
            back_up(*source, *destination);
            return 0;
          }};
}

}  // namespace inarow::cli
