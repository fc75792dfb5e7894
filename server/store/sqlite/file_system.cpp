#include "server/store/sqlite/file_system.hpp"

#include <sqlite3.h>

#include <map>
#include <mutex>

namespace inarow::sqlite {
namespace {

// A copy of the methods that SQLite chose for a file, with `read_file` in place of one.
struct Methods : sqlite3_io_methods {
  const sqlite3_io_methods* original = nullptr;
};

// SQLite turns EIO into SQLITE_CORRUPT, although the bytes may be sound and the next read may get them.
int read_file(sqlite3_file* file, void* buffer, int size, sqlite3_int64 offset) {
  const int status = static_cast<const Methods*>(file->pMethods)->original->xRead(file, buffer, size, offset);
  return status == SQLITE_IOERR_CORRUPTFS ? SQLITE_IOERR_READ : status;
}

const Methods* methods_like(const sqlite3_io_methods* original) {
  static std::mutex mutex;
  static std::map<const sqlite3_io_methods*, Methods> copies;
  const std::scoped_lock lock(mutex);
  const auto [copy, is_new] = copies.try_emplace(original, Methods{*original, original});
  if (is_new) copy->second.xRead = read_file;
  return &copy->second;
}

sqlite3_vfs& standard() {
  static sqlite3_vfs* const vfs = sqlite3_vfs_find(nullptr);
  return *vfs;
}

int open_file(sqlite3_vfs* /*ours*/, const char* name, sqlite3_file* file, int flags, int* flags_used) {
  const int status = standard().xOpen(&standard(), name, file, flags, flags_used);
  if (status == SQLITE_OK) file->pMethods = methods_like(file->pMethods);
  return status;
}

const char* register_file_system() {
  static sqlite3_vfs ours = standard();
  ours.zName = "inarow";
  ours.xOpen = open_file;
  sqlite3_vfs_register(&ours, 0);
  return ours.zName;
}

}  // namespace

const char* file_system() {
  static const char* const name = register_file_system();
  return name;
}

}  // namespace inarow::sqlite
