cmake_minimum_required(VERSION 3.25)
project(inarow VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "A WebSocket server for tic-tac-toe, gomoku and any k in a row")

option(INAROW_TESTS "Build the tests and benchmarks" OFF)
set(INAROW_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# Designated initializers leave fields at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
if(INAROW_SANITIZE)
  add_compile_options(-fsanitize=${INAROW_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${INAROW_SANITIZE})
endif()

include(GNUInstallDirs)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS url)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(OpenSSL REQUIRED)

# msgpack-cxx is headers alone, and its CMake package and target have changed names between versions.
find_path(MSGPACK_INCLUDE_DIR msgpack.hpp REQUIRED)
add_library(msgpack::cxx INTERFACE IMPORTED)
target_include_directories(msgpack::cxx INTERFACE ${MSGPACK_INCLUDE_DIR})

add_subdirectory(engine)
add_subdirectory(protocol)
add_subdirectory(protocol/records)
add_subdirectory(server)
add_subdirectory(bots)
add_subdirectory(cli)
add_subdirectory(cli/packaging)

if(INAROW_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
