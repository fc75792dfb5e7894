add_library(inarow_statistics STATIC cholesky.cpp elo.cpp field.cpp likelihood.cpp sprt.cpp strengths.cpp)
target_include_directories(inarow_statistics PUBLIC ${PROJECT_SOURCE_DIR})
