pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
pkg_check_modules(qrcodegen REQUIRED IMPORTED_TARGET qrcodegencpp)

file(GLOB_RECURSE assets CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/web-client/*.html ${PROJECT_SOURCE_DIR}/web-client/*.css
  ${PROJECT_SOURCE_DIR}/web-client/*.js ${PROJECT_SOURCE_DIR}/web-client/*.json
  ${PROJECT_SOURCE_DIR}/web-client/*.svg)
list(APPEND assets ${PROJECT_SOURCE_DIR}/protocol/asyncapi.json
  ${PROJECT_SOURCE_DIR}/bots/examples/bot.py ${PROJECT_SOURCE_DIR}/bots/examples/bot.mjs)
list(JOIN assets "|" asset_list)
add_custom_command(OUTPUT embedded_assets.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DFILES=${asset_list}
          -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/embedded_assets.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS ${assets} embed.cmake
  COMMENT "Embedding the browser client"
  VERBATIM)
set_source_files_properties(embedded_assets.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)

# Apart from the rest of `net`, so that its tests need not build Beast.
add_library(inarow_visitors STATIC visitors.cpp)
target_include_directories(inarow_visitors PUBLIC ${PROJECT_SOURCE_DIR})

add_library(inarow_net STATIC
  embedded_assets.cpp api.cpp assets.cpp gateway.cpp http_connection.cpp listener.cpp
  metrics.cpp qr.cpp routes.cpp websocket_connection.cpp)
target_link_libraries(inarow_net
  PUBLIC inarow_play inarow_visitors Boost::headers Threads::Threads
  PRIVATE inarow_records Boost::url PkgConfig::prometheus PkgConfig::qrcodegen spdlog::spdlog)
