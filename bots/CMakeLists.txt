add_library(inarow_bots STATIC
  address.cpp
  bot.cpp
  level_mover.cpp
  link.cpp
  messages.cpp
  thinker.cpp
  token_file.cpp
  gomocup/bridge.cpp
  gomocup/child_process.cpp
  gomocup/command_line.cpp
  gomocup/replies.cpp
)
target_include_directories(inarow_bots PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(inarow_bots
  PUBLIC inarow::engine inarow_search
  PRIVATE Boost::url fmt::fmt nlohmann_json::nlohmann_json OpenSSL::SSL Threads::Threads inarow_records)
