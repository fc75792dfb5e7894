find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp REQUIRED)

inarow_test(store
  SOURCES copy_test.cpp database_test.cpp deletion_test.cpp erasure_test.cpp
    leaderboard_test.cpp lists_test.cpp loads_test.cpp players_test.cpp records_test.cpp
    round_trip_test.cpp sample_database.cpp tournaments_test.cpp version_1_test.cpp
    postgres_backend.cpp postgres_costs_test.cpp postgres_lease_test.cpp postgres_open_test.cpp
    scratch_postgres.cpp sqlite_backend.cpp
  LIBRARIES inarow_store inarow_store_copy inarow_store_tables SQLiteCpp SQLite::SQLite3)
target_link_options(store_tests PRIVATE LINKER:--wrap=PQsendQuery,--wrap=PQsendQueryPrepared)

# The same program, with INAROW_TEST_POSTGRES set.
add_test(NAME store_postgres COMMAND node scripts/cluster/with-postgres.mjs $<TARGET_FILE:store_tests>
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
