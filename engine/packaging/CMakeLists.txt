# Installs the engine as a CMake package.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/inarow)
install(TARGETS inarow_engine EXPORT inarow)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/engine/include/ TYPE INCLUDE)
# The engine has no dependencies to find, so its exported target is the whole configuration file.
install(EXPORT inarow NAMESPACE inarow:: FILE inarowConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(inarowConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/inarowConfigVersion.cmake DESTINATION ${package_folder})
