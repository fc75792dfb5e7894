# Checks that the consumer uses every header of the engine at SOURCE, and that the engine includes no other library.
# A build would not show the second: the compiler sees the system's headers even when CMake doesn't.
cmake_minimum_required(VERSION 3.25)

file(GLOB_RECURSE headers RELATIVE ${SOURCE}/engine/include ${SOURCE}/engine/include/*.hpp)
file(READ ${CMAKE_CURRENT_LIST_DIR}/consumer/main.cpp consumer)
foreach(header IN LISTS headers)
  if(NOT consumer MATCHES "#include <${header}>")
    message(SEND_ERROR "The consumer does not use ${header}")
  endif()
endforeach()

file(GLOB_RECURSE files ${SOURCE}/engine/include/*.hpp ${SOURCE}/engine/src/*.?pp)
foreach(file IN LISTS files)
  file(STRINGS ${file} includes REGEX "^#include <")
  list(FILTER includes EXCLUDE REGEX "<(inarow/.*|[a-z_]+)>")
  if(includes)
    message(SEND_ERROR "${file} needs more than the standard library: ${includes}")
  endif()
endforeach()
