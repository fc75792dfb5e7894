#include "server/store/sqlite/backup.hpp"

#include <SQLiteCpp/Backup.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <span>
#include <system_error>

#include "server/store/sqlite/file_errors.hpp"
#include "server/store/sqlite/schema.hpp"

namespace inarow::sqlite {
namespace {

namespace fs = std::filesystem;

constexpr int patient_busy_timeout_ms = 3000;

// SQLite opens files only by name. While this lasts, it is a file system whose one file is a descriptor.
class DescriptorVfs {
 public:
  static constexpr const char* name = "inarow-descriptor";

  explicit DescriptorVfs(int descriptor) : descriptor_(descriptor), vfs_(*sqlite3_vfs_find(nullptr)) {
    vfs_.zName = name;
    vfs_.pAppData = this;
    vfs_.szOsFile = sizeof(File);
    vfs_.xOpen = open;
    vfs_.xAccess = [](sqlite3_vfs*, const char*, int, int* exists) { return answer(exists, 0); };
    vfs_.xDelete = [](sqlite3_vfs*, const char*, int) { return SQLITE_OK; };
    vfs_.xFullPathname = [](sqlite3_vfs*, const char* path, int size, char* full) {
      sqlite3_snprintf(size, full, "%s", path);
      return SQLITE_OK;
    };
    sqlite3_vfs_register(&vfs_, 0);
  }
  ~DescriptorVfs() { sqlite3_vfs_unregister(&vfs_); }
  DescriptorVfs(const DescriptorVfs&) = delete;
  DescriptorVfs& operator=(const DescriptorVfs&) = delete;

  int write(std::span<const char> bytes, off_t offset) {
    while (!bytes.empty()) {
      const ssize_t written = pwrite(descriptor_, bytes.data(), bytes.size(), offset);
      if (written < 0) return fail();
      bytes = bytes.subspan(written);
      offset += written;
    }
    return SQLITE_OK;
  }

  // SQLite would only say "disk I/O error".
  void throw_if_failed() const {
    if (error_ != 0) throw std::system_error(error_, std::generic_category());
  }

 private:
  struct File : sqlite3_file {
    DescriptorVfs* vfs;
  };

  static DescriptorVfs& of(sqlite3_file* file) { return *static_cast<File*>(file)->vfs; }

  template <class Value>
  static int answer(Value* place, Value value) {
    *place = value;
    return SQLITE_OK;
  }

  static int open(sqlite3_vfs* vfs, const char* /*path*/, sqlite3_file* file, int flags, int* granted) {
    // Nobody else can reach the file, so it needs no locks.
    static constexpr sqlite3_io_methods methods{
        .iVersion = 1,
        .xClose = [](sqlite3_file*) { return SQLITE_OK; },
        .xRead = [](sqlite3_file* self, void* bytes, int size,
                    sqlite3_int64 offset) { return of(self).read(static_cast<char*>(bytes), size, offset); },
        .xWrite =
            [](sqlite3_file* self, const void* bytes, int size, sqlite3_int64 offset) {
              return of(self).write(std::span(static_cast<const char*>(bytes), size), offset);
            },
        .xTruncate = [](sqlite3_file* self, sqlite3_int64 size) { return of(self).truncate(size); },
        .xSync = [](sqlite3_file*, int) { return SQLITE_OK; },
        .xFileSize = [](sqlite3_file* self, sqlite3_int64* size) { return of(self).measure(size); },
        .xLock = [](sqlite3_file*, int) { return SQLITE_OK; },
        .xUnlock = [](sqlite3_file*, int) { return SQLITE_OK; },
        .xCheckReservedLock = [](sqlite3_file*, int* reserved) { return answer(reserved, 0); },
        .xFileControl = [](sqlite3_file*, int, void*) { return SQLITE_NOTFOUND; },
        .xSectorSize = [](sqlite3_file*) { return 0; },
        .xDeviceCharacteristics = [](sqlite3_file*) { return 0; }};
    file->pMethods = nullptr;
    if ((flags & SQLITE_OPEN_MAIN_DB) == 0) return SQLITE_CANTOPEN;
    file->pMethods = &methods;
    static_cast<File*>(file)->vfs = static_cast<DescriptorVfs*>(vfs->pAppData);
    return granted == nullptr ? SQLITE_OK : answer(granted, flags);
  }

  int read(char* bytes, int size, off_t offset) {
    const ssize_t count = pread(descriptor_, bytes, size, offset);
    if (count < 0) return fail();
    std::fill(bytes + count, bytes + size, 0);
    return count == size ? SQLITE_OK : SQLITE_IOERR_SHORT_READ;
  }

  int truncate(off_t size) { return ftruncate(descriptor_, size) == 0 ? SQLITE_OK : fail(); }

  int measure(sqlite3_int64* size) {
    struct stat status{};
    return fstat(descriptor_, &status) == 0 ? answer<sqlite3_int64>(size, status.st_size) : fail();
  }

  int fail() {
    error_ = errno;
    return SQLITE_IOERR;
  }

  int descriptor_;
  int error_ = 0;
  sqlite3_vfs vfs_;
};

void copy_pages(const std::string& source) {
  // An absolute path, since SQLite gives some relative ones, such as ":memory:", a meaning of its own.
  Connection original(fs::absolute(source).string(), SQLite::OPEN_READONLY);
  original.handle().setBusyTimeout(patient_busy_timeout_ms);
  if (checked_version(original) == 0) throw std::runtime_error("is empty");

  SQLite::Database copy("copy", SQLite::OPEN_READWRITE, 0, DescriptorVfs::name);
  copy.exec("PRAGMA journal_mode = OFF");
  // In one step, since a stepped backup starts again at every write.
  if (SQLite::Backup(copy, original.handle()).executeStep() != SQLITE_DONE) {
    throw std::runtime_error("is locked by another program");
  }
}

// Otherwise even reading the copy would make -wal and -shm files beside it. The pragma that does this needs
// those files itself, so the header's two format versions are written directly.
void turn_off_wal(DescriptorVfs& copy) {
  constexpr off_t format_versions_offset = 18;
  constexpr std::array<char, 2> with_rollback_journal{1, 1};
  copy.write(with_rollback_journal, format_versions_offset);
}

}  // namespace

void back_up(const std::string& source, int descriptor) {
  DescriptorVfs copy(descriptor);
  try {
    about_file(source, [&] { copy_pages(source); });
  } catch (const std::runtime_error&) {
    copy.throw_if_failed();
    throw;
  }
  turn_off_wal(copy);
  copy.throw_if_failed();
}

}  // namespace inarow::sqlite
