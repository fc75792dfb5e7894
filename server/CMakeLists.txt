find_package(spdlog REQUIRED)
find_package(SQLite3 3.37 REQUIRED)
find_package(SQLiteCpp REQUIRED)
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
pkg_check_modules(qrcodegen REQUIRED IMPORTED_TARGET qrcodegencpp)

add_library(inarow_play STATIC
  play/audience.cpp play/computer.cpp play/director.cpp play/games.cpp play/games_upkeep.cpp play/hall.cpp
  play/ledger.cpp play/lobby.cpp play/players.cpp play/rate_limit.cpp play/rating.cpp play/reception.cpp
  play/reception_dispatch.cpp play/referee.cpp play/room.cpp play/table.cpp play/timers.cpp
  play/tournament.cpp play/tournaments.cpp)
target_link_libraries(inarow_play PUBLIC inarow_protocol inarow_search)

add_library(inarow_workers STATIC workers.cpp)
target_link_libraries(inarow_workers PUBLIC inarow_play Threads::Threads)

add_library(inarow_store STATIC
  store/changes.cpp store/database.cpp store/database_file.cpp store/event_codec.cpp store/loads.cpp
  store/queries.cpp store/schema.cpp store/sqlite_store.cpp)
target_link_libraries(inarow_store
  PUBLIC inarow_workers SQLiteCpp SQLite::SQLite3
  PRIVATE OpenSSL::Crypto spdlog::spdlog)

add_library(inarow_opponents STATIC opponents/search_pool.cpp)
target_link_libraries(inarow_opponents PUBLIC inarow_workers)

file(GLOB_RECURSE assets CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/web-client/*.html ${PROJECT_SOURCE_DIR}/web-client/*.css
  ${PROJECT_SOURCE_DIR}/web-client/*.js ${PROJECT_SOURCE_DIR}/web-client/*.json
  ${PROJECT_SOURCE_DIR}/web-client/*.svg)
list(APPEND assets ${PROJECT_SOURCE_DIR}/protocol/asyncapi.json
  ${PROJECT_SOURCE_DIR}/bots/examples/bot.py ${PROJECT_SOURCE_DIR}/bots/examples/bot.mjs)
list(JOIN assets "|" asset_list)
add_custom_command(OUTPUT embedded_assets.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DFILES=${asset_list}
          -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/embedded_assets.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/net/embed.cmake
  DEPENDS ${assets} net/embed.cmake
  COMMENT "Embedding the browser client"
  VERBATIM)
set_source_files_properties(embedded_assets.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)

# Apart from the rest of `net`, so that its tests need not build Beast.
add_library(inarow_visitors STATIC net/visitors.cpp)
target_include_directories(inarow_visitors PUBLIC ${PROJECT_SOURCE_DIR})

add_library(inarow_net STATIC
  embedded_assets.cpp net/api.cpp net/assets.cpp net/gateway.cpp net/http_connection.cpp net/listener.cpp
  net/metrics.cpp net/qr.cpp net/routes.cpp net/websocket_connection.cpp)
target_link_libraries(inarow_net
  PUBLIC inarow_play inarow_visitors Boost::headers Threads::Threads
  PRIVATE inarow_records Boost::url PkgConfig::prometheus PkgConfig::qrcodegen spdlog::spdlog)

add_library(inarow_server STATIC server.cpp)
target_link_libraries(inarow_server
  PUBLIC inarow_net inarow_opponents inarow_store
  PRIVATE OpenSSL::Crypto spdlog::spdlog)
