find_package(doctest REQUIRED)
find_package(rapidcheck REQUIRED)

add_library(inarow_test_main OBJECT main.cpp)
target_link_libraries(inarow_test_main PUBLIC doctest::doctest rapidcheck)
target_include_directories(inarow_test_main PUBLIC ${PROJECT_SOURCE_DIR})

add_custom_target(test_programs)
add_subdirectory(package)

# inarow_test(NAME SOURCES file... LIBRARIES target...) adds the program NAME_tests to CTest.
function(inarow_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_tests ${arg_SOURCES})
  # Test code compiles several times faster unoptimised; the code under test keeps its flags.
  target_compile_options(${name}_tests PRIVATE -O0)
  target_link_libraries(${name}_tests PRIVATE inarow_test_main ${arg_LIBRARIES})
  add_dependencies(test_programs ${name}_tests)
  add_test(NAME ${name} COMMAND ${name}_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

add_subdirectory(protocol)
add_subdirectory(protocol/records)
add_subdirectory(server)
add_subdirectory(store)
add_subdirectory(net)
add_subdirectory(match)
add_subdirectory(opponents)
add_subdirectory(pairing)
add_subdirectory(statistics)
add_subdirectory(fuzz)
add_subdirectory(bench)
add_subdirectory(engine)
