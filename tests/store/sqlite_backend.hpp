// The sample database on SQLite, in memory, with its connection.
#pragma once

#include "server/store/sqlite/sqlite_database.hpp"
#include "tests/store/sample_database.hpp"

namespace inarow::testing {

// For the cases that are about SQLite itself.
class SqliteSample : public SampleDatabase {
 public:
  SqliteSample() : SampleDatabase(make_sqlite_backend()) {}

  sqlite::Connection& connection() { return dynamic_cast<sqlite::MemoryDatabase&>(database).writer(); }
};

}  // namespace inarow::testing
