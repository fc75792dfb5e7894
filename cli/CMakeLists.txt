add_executable(inarow
  admin.cpp
  backup.cpp
  bot.cpp
  copy.cpp
  describe.cpp
  http_post.cpp
  judge.cpp
  main.cpp
  match.cpp
  serve.cpp
)
target_include_directories(inarow PRIVATE ${PROJECT_SOURCE_DIR})
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS INAROW_VERSION="${PROJECT_VERSION}")
target_link_libraries(inarow PRIVATE
  CLI11::CLI11
  fmt::fmt
  inarow::engine
  inarow_bots
  inarow_match
  inarow_records
  inarow_server
  inarow_store_copy
  OpenSSL::SSL
)
