find_package(SQLite3 3.37 REQUIRED)
find_package(SQLiteCpp REQUIRED)

add_library(inarow_store STATIC
  changes.cpp database.cpp database_file.cpp event_codec.cpp loads.cpp
  queries.cpp schema.cpp sqlite_store.cpp)
target_link_libraries(inarow_store
  PUBLIC inarow_workers SQLiteCpp SQLite::SQLite3
  PRIVATE OpenSSL::Crypto spdlog::spdlog)
