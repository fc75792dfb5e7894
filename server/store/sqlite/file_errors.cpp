#include "server/store/sqlite/file_errors.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include "server/store/records/damaged.hpp"

namespace inarow::sqlite {

void about_file(const std::string& path, const std::function<void()>& work) {
  std::string cause;
  try {
    work();
    return;
  } catch (const SQLite::Exception& error) {
    switch (primary_code(error)) {
      case SQLITE_NOTADB: cause = "is not a database, or is corrupt"; break;
      case SQLITE_CORRUPT: cause = "is corrupt. Restore a backup"; break;
      case SQLITE_BUSY: cause = "is locked by another program"; break;
      default: cause = fmt::format("cannot be used: {}", error.what());
    }
  } catch (const stored::Damaged& damage) {
    cause = fmt::format("is corrupt: {}. Restore a backup", damage.what());
  } catch (const std::bad_alloc&) {
    cause = "cannot be used: there is not enough memory";
  } catch (const std::exception& error) {
    cause = error.what();
  }
  throw std::runtime_error(fmt::format("{} {}", path, cause));
}

}  // namespace inarow::sqlite
