add_library(inarow_search alpha_beta.cpp board.cpp casual.cpp fours.cpp moves.cpp prospect.cpp prover.cpp
            review.cpp searcher.cpp shape.cpp solver.cpp survey.cpp)
target_include_directories(inarow_search PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(inarow_search PUBLIC inarow::engine)
# Unoptimised, the search is too slow to play or to test, so debug builds optimise it too.
target_compile_options(inarow_search PRIVATE -O2)
