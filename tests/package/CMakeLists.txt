# A sanitized library can't be linked into a plain program.
if(NOT INAROW_SANITIZE)
  set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)
  add_test(NAME package_clean COMMAND ${CMAKE_COMMAND} -E rm -rf ${prefix} consumer)
  add_test(NAME package_install COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${prefix})
  add_test(NAME package_program COMMAND ${prefix}/${CMAKE_INSTALL_BINDIR}/inarow --version)
  add_test(NAME package_consumer COMMAND ${CMAKE_CTEST_COMMAND}
    --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/consumer consumer
    --build-generator ${CMAKE_GENERATOR}
    --build-options -DCMAKE_PREFIX_PATH=${prefix} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
    --test-command consumer)

  set_tests_properties(package_clean PROPERTIES FIXTURES_SETUP empty_prefix)
  set_tests_properties(package_install PROPERTIES FIXTURES_REQUIRED empty_prefix FIXTURES_SETUP installed)
  set_tests_properties(package_program package_consumer PROPERTIES FIXTURES_REQUIRED installed)

  add_test(NAME package_includes
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/includes_test.cmake)
  foreach(case fetch install engine_folder server)
    add_test(NAME parent_${case} COMMAND ${CMAKE_COMMAND} -DCASE=${case} -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/${case}
      -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR} -DGENERATOR=${CMAKE_GENERATOR}
      -DCOMPILER=${CMAKE_CXX_COMPILER} -DBoost_DIR=${Boost_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/parent_test.cmake)
  endforeach()
endif()
