inarow_test(engine
  SOURCES counters_test.cpp game_test.cpp board_test.cpp solver_test.cpp levels_test.cpp prover_test.cpp
          review_test.cpp limits_test.cpp
  LIBRARIES inarow_search)
