inarow_test(engine
  SOURCES counters_test.cpp game_test.cpp variants_test.cpp swap2_test.cpp board_test.cpp solver_test.cpp
          levels_test.cpp prover_test.cpp review_test.cpp analysis_test.cpp limits_test.cpp gravity_test.cpp
          renju_search_test.cpp swap2_opponent_test.cpp
  LIBRARIES inarow_search)
