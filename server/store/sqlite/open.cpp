#include "server/store/sqlite/open.hpp"

#include "server/store/sqlite/database_file.hpp"
#include "server/store/sqlite/file_errors.hpp"
#include "server/store/sqlite/sqlite_database.hpp"

namespace inarow::sqlite {
namespace {

class FileDatabase final : public SqliteDatabase {
 public:
  explicit FileDatabase(const std::string& path) : path_(path), file_(path) {}

  Recovered recover() override {
    Recovered recovered;
    about_file(path_, [&] {
      recovered = SqliteDatabase::recover();
      file_.accept();
    });
    return recovered;
  }

  Connection& writer() override { return file_.writer(); }
  Connection& reader() override { return file_.reader(); }

 private:
  std::string path_;
  DatabaseFile file_;
};

}  // namespace

std::unique_ptr<Database> open_file(const std::string& path) {
  std::unique_ptr<Database> database;
  about_file(path, [&] { database = std::make_unique<FileDatabase>(path); });
  return database;
}

std::unique_ptr<Database> open_in_memory() { return std::make_unique<MemoryDatabase>(); }

}  // namespace inarow::sqlite
