# Builds the project in parent/ around the working tree at SOURCE, in the folder SCRATCH, in the way that CASE names.
# It is also given BUILD, inarow's own build folder, and that build's GENERATOR, COMPILER and Boost_DIR.
cmake_minimum_required(VERSION 3.25)

# These would reach the parent from the caller's shell, or from a Git hook.
foreach(name CMAKE_CXX_COMPILER_LAUNCHER CMAKE_EXPORT_COMPILE_COMMANDS DESTDIR GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE)
  unset(ENV{${name}})
endforeach()
set(ENV{GIT_CONFIG_GLOBAL} /dev/null)

set(configure ${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR}/parent -B ${SCRATCH}/build -G ${GENERATOR}
    -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_INSTALL_PREFIX=${SCRATCH}/prefix -DCMAKE_INSTALL_LIBDIR=lib)
set(no_c_compiler -DCMAKE_C_COMPILER=${SCRATCH}/absent)
set(no_libraries -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON -DCMAKE_FIND_ROOT_PATH=${SCRATCH}/absent
    -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY
    -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY)

function(run)
  execute_process(COMMAND ${ARGV} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# A repository of its own holds uncommitted changes too, and works where the source is an unpacked archive.
function(commit_working_tree repository)
  run(git init --quiet --bare --initial-branch=main ${repository})
  file(RELATIVE_PATH build ${SOURCE} ${BUILD})
  file(WRITE ${repository}/info/exclude "/${build}/\n")
  set(git git -C ${SOURCE} --git-dir=${repository} --work-tree=.)
  run(${git} add --all)
  run(${git} -c user.name=Test -c user.email=test@example.org commit --quiet --message "The working tree")
endfunction()

function(build_run_and_install)
  run(${CMAKE_COMMAND} --build ${SCRATCH}/build)
  run(${SCRATCH}/build/programs/consumer)
  run(${CMAKE_COMMAND} --install ${SCRATCH}/build)
endfunction()

function(expect_installed pattern expected)
  file(GLOB_RECURSE found RELATIVE ${SCRATCH}/prefix ${SCRATCH}/prefix/${pattern})
  if(NOT found STREQUAL expected)
    message(FATAL_ERROR "Installed '${found}' rather than '${expected}'")
  endif()
endfunction()

function(case_fetch)
  commit_working_tree(${SCRATCH}/inarow.git)
  run(${configure} ${no_c_compiler} ${no_libraries} -DINAROW_URL=file://${SCRATCH}/inarow.git
      -DEXPORT_A_LIBRARY=ON -DEXPECTED_TARGET=inarow_search)
  build_run_and_install()
  expect_installed(* "bin/consumer;cmake/parent.cmake")
endfunction()

function(case_install)
  run(${configure} ${no_c_compiler} ${no_libraries} -DINAROW_FOLDER=${SOURCE} -DINAROW_INSTALL=ON)
  build_run_and_install()
  expect_installed(*.a lib/libinarow_engine.a)
  expect_installed(game.hpp include/inarow/engine/game.hpp)
  expect_installed(inarowConfig.cmake lib/cmake/inarow/inarowConfig.cmake)
endfunction()

function(case_engine_folder)
  run(${configure} ${no_c_compiler} ${no_libraries} -DINAROW_FOLDER=${SOURCE}/engine)
  build_run_and_install()
  expect_installed(* bin/consumer)
endfunction()

# The failure also shows that the other cases do hide the libraries.
function(case_server)
  set(with_server ${configure} --fresh -DINAROW_FOLDER=${SOURCE} -DINAROW_SERVER=ON -DEXPECTED_TARGET=inarow)
  execute_process(COMMAND ${with_server} ${no_libraries} -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=OFF
                  OUTPUT_QUIET ERROR_VARIABLE errors)
  if(NOT errors MATCHES "Could not find a package configuration file provided by \"Boost\"")
    message(FATAL_ERROR "Boost was not hidden: ${errors}")
  endif()
  run(${with_server} -DBoost_DIR=${Boost_DIR})
endfunction()

file(REMOVE_RECURSE ${SCRATCH})
cmake_language(CALL case_${CASE})
