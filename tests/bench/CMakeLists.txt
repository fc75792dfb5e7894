# inarow_bench(NAME SOURCES file... LIBRARIES target...) adds the program bench_NAME, built only on request.
function(inarow_bench name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${arg_SOURCES})
  target_link_libraries(bench_${name} PRIVATE ${arg_LIBRARIES})
endfunction()

inarow_bench(strength SOURCES strength.cpp LIBRARIES inarow_search fmt::fmt)
inarow_bench(review SOURCES review.cpp LIBRARIES inarow_search fmt::fmt)
inarow_bench(swap2 SOURCES swap2.cpp LIBRARIES inarow_search fmt::fmt)
inarow_bench(proofs SOURCES proofs.cpp LIBRARIES inarow_search inarow_records fmt::fmt)
inarow_bench(connect_four SOURCES connect_four.cpp LIBRARIES inarow_search fmt::fmt)
inarow_bench(tuning SOURCES tuning.cpp tuning_model.cpp LIBRARIES inarow_search fmt::fmt)
inarow_bench(load SOURCES load.cpp crowd.cpp LIBRARIES inarow_protocol)
inarow_bench(fill SOURCES fill.cpp LIBRARIES inarow_store)
inarow_bench(targets SOURCES targets.cpp LIBRARIES inarow_store)
inarow_bench(openings SOURCES openings.cpp LIBRARIES inarow_search fmt::fmt)
inarow_bench(statistics SOURCES statistics.cpp ../statistics/simulation.cpp
  LIBRARIES inarow_statistics inarow_pairing fmt::fmt)

find_package(benchmark REQUIRED)
inarow_bench(engine SOURCES engine.cpp LIBRARIES inarow::engine benchmark::benchmark)
