add_library(inarow_engine
  src/game.cpp src/judge.cpp src/renju.cpp src/renju_referee.cpp src/rules.cpp
  src/run_counter.cpp src/swap2.cpp src/tic_tac_toe.cpp)
add_library(inarow::engine ALIAS inarow_engine)
set_target_properties(inarow_engine PROPERTIES EXPORT_NAME engine POSITION_INDEPENDENT_CODE ON)
target_compile_features(inarow_engine PUBLIC cxx_std_20)
target_include_directories(inarow_engine PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
