# inarow_fuzzer(NAME LIBRARY) makes fuzz_NAME from NAME.cpp.
# Without INAROW_FUZZ it is only compiled, to keep it from rotting.
function(inarow_fuzzer name library)
  if(INAROW_FUZZ)
    add_executable(fuzz_${name} ${name}.cpp)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${name} OBJECT ${name}.cpp)
  endif()
  target_link_libraries(fuzz_${name} PRIVATE ${library})
endfunction()

inarow_fuzzer(records inarow_records)
inarow_fuzzer(request inarow_protocol)
