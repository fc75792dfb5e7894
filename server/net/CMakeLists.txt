pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
pkg_check_modules(qrcodegen REQUIRED IMPORTED_TARGET qrcodegencpp)
pkg_check_modules(uring REQUIRED IMPORTED_TARGET liburing>=2.3)

file(GLOB_RECURSE assets CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/web-client/*.html ${PROJECT_SOURCE_DIR}/web-client/*.css
  ${PROJECT_SOURCE_DIR}/web-client/*.js ${PROJECT_SOURCE_DIR}/web-client/*.json
  ${PROJECT_SOURCE_DIR}/web-client/*.svg)
list(APPEND assets ${PROJECT_SOURCE_DIR}/protocol/asyncapi.json
  ${PROJECT_SOURCE_DIR}/bots/examples/bot.py ${PROJECT_SOURCE_DIR}/bots/examples/bot.mjs)
list(JOIN assets "|" asset_list)
add_custom_command(OUTPUT embedded_assets.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DFILES=${asset_list}
          -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/embedded_assets.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/http/embed.cmake
  DEPENDS ${assets} http/embed.cmake
  COMMENT "Embedding the browser client"
  VERBATIM)
set_source_files_properties(embedded_assets.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)

# What needs no socket is apart from the rest, so that its tests need not build Beast.
add_library(inarow_net_logic STATIC
  addresses/address_limits.cpp
  addresses/lan_addresses.cpp
  addresses/trusted_proxies.cpp
  connections/shutdown.cpp
  fairness/account.cpp
  fairness/fair_shares.cpp
  fairness/urgency.cpp
  http/messages.cpp
  http/origin.cpp
  http/router.cpp)
target_link_libraries(inarow_net_logic PUBLIC inarow_play PRIVATE Boost::headers Boost::url)

add_library(inarow_sockets STATIC sockets/batched_calls.cpp sockets/socket_poller.cpp)
target_include_directories(inarow_sockets PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(inarow_sockets PUBLIC Boost::headers PRIVATE PkgConfig::uring spdlog::spdlog)

add_library(inarow_net STATIC
  embedded_assets.cpp
  http/admin/admin_api.cpp
  http/admin/admin_gate.cpp
  http/api/analyses.cpp
  http/api/games.cpp
  http/api/identity.cpp
  http/api/leaderboard.cpp
  http/api/live_details.cpp
  http/api/players.cpp
  http/api/positions.cpp
  http/api/qr.cpp
  http/api/tournaments.cpp
  http/assets.cpp
  http/http_connection.cpp
  http/routes.cpp
  metrics.cpp
  network.cpp
  websocket/service_link.cpp
  websocket/websocket_connection.cpp)
target_link_libraries(inarow_net
  PUBLIC inarow_net_logic
  PRIVATE inarow_records inarow_sockets inarow_worker Boost::headers OpenSSL::Crypto
    PkgConfig::prometheus PkgConfig::qrcodegen spdlog::spdlog)
