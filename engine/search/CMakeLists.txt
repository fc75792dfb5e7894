add_library(inarow_search
  searcher.cpp
  alpha_beta/alpha_beta.cpp
  evaluation/cell_value.cpp evaluation/evaluation.cpp evaluation/window_scores.cpp
  levels/heuristic_moves.cpp levels/local_move.cpp levels/searched_move.cpp
  limits/budget_tracker.cpp limits/think_time.cpp
  moves/move_generation.cpp moves/move_ordering.cpp
  patterns/shape.cpp
  position/board.cpp position/grid.cpp position/shape_cache.cpp
  proofs/prover.cpp proofs/win_by_fours.cpp
  review/defence_list.cpp review/exact_review.cpp review/proof_review.cpp review/review.cpp
  solvers/bitboard_layout.cpp solvers/small_board_solver.cpp)
target_include_directories(inarow_search PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(inarow_search PUBLIC inarow::engine)
# Unoptimised, the search is too slow to play or to test, so debug builds optimise it too.
target_compile_options(inarow_search PRIVATE -O2)
