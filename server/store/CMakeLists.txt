find_package(PostgreSQL 14 REQUIRED)
find_package(SQLite3 3.37 REQUIRED)
find_package(SQLiteCpp REQUIRED)

add_library(inarow_store_records STATIC records/encoding.cpp records/from_records.cpp records/to_records.cpp)
target_compile_definitions(inarow_store_records PUBLIC MSGPACK_NO_BOOST)
target_link_libraries(inarow_store_records PUBLIC inarow_play msgpack::cxx PRIVATE OpenSSL::Crypto)

add_library(inarow_store_log STATIC failure_log.cpp)
target_link_libraries(inarow_store_log PUBLIC inarow_play PRIVATE spdlog::spdlog)

add_library(inarow_store_tables STATIC
  tables/current_games.cpp tables/deletion.cpp tables/game_queries.cpp tables/leaderboard.cpp
  tables/load_builder.cpp tables/loads.cpp tables/player_search.cpp tables/profiles.cpp tables/rankings.cpp
  tables/read_failures.cpp tables/results.cpp tables/row_changes.cpp tables/tournament_names.cpp
  tables/tournament_writer.cpp tables/tournaments.cpp)
target_link_libraries(inarow_store_tables PUBLIC inarow_store_log inarow_store_records PRIVATE fmt::fmt)

add_library(inarow_store_sqlite STATIC
  sqlite/address_bans.cpp sqlite/backup.cpp sqlite/chain_gaps.cpp sqlite/compaction.cpp sqlite/connection.cpp
  sqlite/current_games.cpp sqlite/database_file.cpp sqlite/file_errors.cpp sqlite/file_lock.cpp
  sqlite/file_system.cpp sqlite/game_lists.cpp sqlite/game_rows.cpp sqlite/index_repair.cpp sqlite/journal.cpp
  sqlite/name_changes.cpp sqlite/name_scrubber.cpp sqlite/old_records.cpp sqlite/open.cpp
  sqlite/partial_file.cpp sqlite/places.cpp sqlite/player_chains.cpp sqlite/players.cpp
  sqlite/read_failures.cpp sqlite/reader.cpp sqlite/row_changes.cpp sqlite/schema.cpp
  sqlite/script_functions.cpp sqlite/sqlite_database.cpp sqlite/tournaments.cpp sqlite/variants.cpp
  sqlite/version_1/conversion.cpp sqlite/version_1/copy_games.cpp sqlite/version_1/copy_players.cpp
  sqlite/version_1/copy_tournaments.cpp sqlite/version_1/events.cpp sqlite/version_1/old_games.cpp
  sqlite/version_1/upgrade.cpp)
target_link_libraries(inarow_store_sqlite
  PUBLIC inarow_play inarow_store_log
  PRIVATE inarow_store_tables SQLiteCpp SQLite::SQLite3 spdlog::spdlog)

add_library(inarow_store_postgres STATIC
  postgres/changes.cpp postgres/compaction.cpp postgres/connection.cpp postgres/current_games.cpp
  postgres/game_lists.cpp postgres/game_rows.cpp postgres/journal.cpp postgres/leader_database.cpp
  postgres/lease_row.cpp postgres/old_records.cpp postgres/open.cpp postgres/parameters.cpp
  postgres/places.cpp postgres/read_games.cpp postgres/read_players.cpp postgres/read_tournaments.cpp
  postgres/result.cpp postgres/row_changes.cpp postgres/schema.cpp postgres/set_up.cpp
  postgres/snapshot_queries.cpp postgres/url.cpp)
target_link_libraries(inarow_store_postgres
  PUBLIC inarow_play
  PRIVATE inarow_store_tables PostgreSQL::PostgreSQL OpenSSL::SSL fmt::fmt)

add_library(inarow_store_copy STATIC
  copy/plan.cpp copy/start_orders.cpp copy/to_postgres.cpp copy/to_sqlite.cpp)
target_link_libraries(inarow_store_copy
  PRIVATE inarow_store_postgres inarow_store_sqlite inarow_store_tables SQLiteCpp fmt::fmt)

add_library(inarow_store STATIC threaded_history.cpp writer_thread.cpp)
target_link_libraries(inarow_store
  PUBLIC inarow_store_postgres inarow_store_sqlite inarow_worker PRIVATE spdlog::spdlog)
