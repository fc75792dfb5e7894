add_library(inarow_bots STATIC
  address.cpp
  bot.cpp
  connection.cpp
  level_mover.cpp
  mover_thread.cpp
  reconnecting_socket.cpp
  seat.cpp
  time_control.cpp
  token_file.cpp
  tournament_entry.cpp
  gomocup/allowance.cpp
  gomocup/bridge.cpp
  gomocup/child_process.cpp
  gomocup/command_line.cpp
  gomocup/conversation.cpp
  gomocup/engine.cpp
  gomocup/replies.cpp
)
target_include_directories(inarow_bots PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(inarow_bots
  PUBLIC inarow::engine inarow_search
  PRIVATE Boost::url fmt::fmt OpenSSL::SSL Threads::Threads inarow_protocol inarow_records)
