add_library(inarow_search
  searcher.cpp
  alpha_beta/alpha_beta.cpp
  evaluation/cell_value.cpp evaluation/evaluation.cpp evaluation/weight_layout.cpp
  evaluation/window_scores.cpp
  gravity/drop_board.cpp gravity/drop_review.cpp gravity/drop_search.cpp gravity/four_solver.cpp
  gravity/gravity_searcher.cpp gravity/opening_book.cpp gravity/plain_drops.cpp gravity/solved_drop.cpp
  levels/heuristic_moves.cpp levels/level_limits.cpp levels/local_move.cpp levels/searched_move.cpp
  levels/swap2_opening.cpp
  limits/budget_tracker.cpp limits/think_time.cpp
  moves/move_generation.cpp moves/move_ordering.cpp
  patterns/shape.cpp
  position/board.cpp position/grid.cpp position/shape_cache.cpp
  proofs/prover.cpp proofs/win_by_fours.cpp
  review/attack.cpp review/defence_list.cpp review/estimate.cpp review/exact_review.cpp review/node_cost.cpp
  review/position_analysis.cpp review/proof_review.cpp review/review.cpp
  solvers/bitboard_layout.cpp solvers/small_board_solver.cpp)
target_include_directories(inarow_search PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(inarow_search PUBLIC inarow::engine)
# Unoptimised, the search is too slow to play or to test, so debug builds optimise it too.
target_compile_options(inarow_search PRIVATE -O2)
