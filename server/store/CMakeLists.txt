find_package(SQLite3 3.37 REQUIRED)
find_package(SQLiteCpp REQUIRED)

add_library(inarow_store_records STATIC records/encoding.cpp records/from_records.cpp records/to_records.cpp)
target_compile_definitions(inarow_store_records PUBLIC MSGPACK_NO_BOOST)
target_link_libraries(inarow_store_records PUBLIC inarow_play msgpack::cxx PRIVATE OpenSSL::Crypto)

add_library(inarow_store_log STATIC failure_log.cpp)
target_link_libraries(inarow_store_log PUBLIC inarow_play PRIVATE spdlog::spdlog)

add_library(inarow_store_sqlite STATIC
  sqlite/address_bans.cpp sqlite/chain_gaps.cpp sqlite/name_scrubber.cpp sqlite/old_records.cpp
  sqlite/name_changes.cpp sqlite/player_search.cpp
  sqlite/backup.cpp sqlite/compaction.cpp sqlite/connection.cpp sqlite/current_games.cpp
  sqlite/database_file.cpp sqlite/file_errors.cpp sqlite/file_lock.cpp sqlite/file_system.cpp
  sqlite/forfeits.cpp sqlite/game_lists.cpp sqlite/game_queries.cpp sqlite/game_rows.cpp
  sqlite/index_repair.cpp sqlite/journal.cpp sqlite/leaderboard.cpp sqlite/load_builder.cpp sqlite/loads.cpp
  sqlite/open.cpp sqlite/partial_file.cpp sqlite/player_chains.cpp sqlite/players.cpp sqlite/profiles.cpp
  sqlite/rankings.cpp sqlite/read_failures.cpp sqlite/results.cpp
  sqlite/row_changes.cpp sqlite/schema.cpp sqlite/script_functions.cpp sqlite/sqlite_database.cpp
  sqlite/standing_offers.cpp sqlite/tournament_names.cpp sqlite/tournaments.cpp sqlite/variants.cpp
  sqlite/version_1/conversion.cpp sqlite/version_1/copy_games.cpp sqlite/version_1/copy_players.cpp
  sqlite/version_1/copy_tournaments.cpp sqlite/version_1/events.cpp
  sqlite/version_1/old_games.cpp sqlite/version_1/upgrade.cpp)
target_link_libraries(inarow_store_sqlite
  PUBLIC inarow_play inarow_store_log
  PRIVATE inarow_store_records SQLiteCpp SQLite::SQLite3 spdlog::spdlog)

add_library(inarow_store STATIC threaded_store.cpp writer_thread.cpp)
target_link_libraries(inarow_store PUBLIC inarow_store_sqlite inarow_worker PRIVATE spdlog::spdlog)
