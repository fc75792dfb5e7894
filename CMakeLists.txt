cmake_minimum_required(VERSION 3.25)
project(inarow VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "A WebSocket server for tic-tac-toe, gomoku and any k in a row")

# A project that includes this one gets the engine alone, unless it asks for more.
option(INAROW_SERVER "Build the inarow program as well as the engine" ${PROJECT_IS_TOP_LEVEL})
option(INAROW_INSTALL "Install what is built" ${PROJECT_IS_TOP_LEVEL})
option(INAROW_TESTS "Build the tests and benchmarks, and so the program" OFF)
set(INAROW_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=")

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_CXX_STANDARD 20)
  set(CMAKE_CXX_STANDARD_REQUIRED ON)
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

  find_program(CCACHE ccache)
  if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
  endif()

  # Designated initializers leave fields at their defaults on purpose.
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
  if(CMAKE_UNITY_BUILD)
    # Compilers take a unity build's files for headers: they would object to a member of a file-local type, and
    # overlook an unused constant.
    add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage;-Wunused-const-variable=2>")
  endif()
endif()

if(INAROW_SANITIZE)
  add_compile_options(-fsanitize=${INAROW_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${INAROW_SANITIZE})
endif()

# Excluded rules install nothing, but still let a parent export its own targets that link the engine.
if(INAROW_INSTALL)
  set(unless_installing "")
else()
  set(unless_installing EXCLUDE_FROM_ALL)
endif()

include(GNUInstallDirs)
add_subdirectory(engine)
add_subdirectory(engine/packaging ${unless_installing})
add_subdirectory(engine/search EXCLUDE_FROM_ALL)

if(NOT INAROW_SERVER AND NOT INAROW_TESTS)
  return()
endif()

enable_language(C)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS url)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(OpenSSL REQUIRED)

# msgpack-cxx is headers alone, and its CMake package and target have changed names between versions.
# The hint is where ./dev unpacks it.
find_path(MSGPACK_INCLUDE_DIR msgpack.hpp HINTS ${PROJECT_SOURCE_DIR}/build/unpacked/usr/include REQUIRED)
add_library(msgpack::cxx INTERFACE IMPORTED)
target_include_directories(msgpack::cxx INTERFACE ${MSGPACK_INCLUDE_DIR})

add_subdirectory(protocol)
add_subdirectory(protocol/records)
add_subdirectory(server)
add_subdirectory(bots)
add_subdirectory(bots/match)
add_subdirectory(cli)
add_subdirectory(cli/packaging ${unless_installing})

if(INAROW_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
