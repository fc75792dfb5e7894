# Another project, which builds inarow as a part of itself: from the git URL INAROW_URL, or the folder INAROW_FOLDER.
cmake_minimum_required(VERSION 3.25)
project(parent LANGUAGES CXX)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/programs)

if(INAROW_URL)
  include(FetchContent)
  FetchContent_Declare(inarow GIT_REPOSITORY ${INAROW_URL} GIT_TAG main)
  FetchContent_MakeAvailable(inarow)
else()
  add_subdirectory(${INAROW_FOLDER} inarow)
endif()

add_executable(consumer ../consumer/main.cpp)
target_link_libraries(consumer PRIVATE inarow::engine)
install(TARGETS consumer)

# CMake refuses to export this unless the engine is in an export set too.
if(EXPORT_A_LIBRARY)
  add_library(wrapper INTERFACE)
  target_link_libraries(wrapper INTERFACE inarow::engine)
  install(TARGETS wrapper EXPORT parent)
  install(EXPORT parent DESTINATION cmake)
endif()

if(EXPECTED_TARGET AND NOT TARGET ${EXPECTED_TARGET})
  message(SEND_ERROR "There is no target ${EXPECTED_TARGET}")
endif()

foreach(target consumer inarow_engine)
  foreach(property COMPILE_OPTIONS INTERFACE_COMPILE_OPTIONS LINK_OPTIONS INTERFACE_LINK_OPTIONS
                   CXX_COMPILER_LAUNCHER EXPORT_COMPILE_COMMANDS)
    get_target_property(value ${target} ${property})
    if(value)
      message(SEND_ERROR "inarow set ${property} of ${target} to ${value}")
    endif()
  endforeach()
  get_target_property(folder ${target} RUNTIME_OUTPUT_DIRECTORY)
  if(NOT folder STREQUAL "${PROJECT_BINARY_DIR}/programs")
    message(SEND_ERROR "inarow moved ${target} to ${folder}")
  endif()
endforeach()

if(EXISTS ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
  message(SEND_ERROR "inarow configured CPack")
endif()
