find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp REQUIRED)

inarow_test(store
  SOURCES database_test.cpp deletion_test.cpp erasure_test.cpp
    leaderboard_test.cpp lists_test.cpp loads_test.cpp players_test.cpp records_test.cpp
    round_trip_test.cpp sample_database.cpp tournaments_test.cpp version_1_test.cpp
  LIBRARIES inarow_store inarow_store_records SQLiteCpp SQLite::SQLite3)
