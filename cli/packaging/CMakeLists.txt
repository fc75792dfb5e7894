# Installs the program with its service and its docs, and describes the .deb.
install(TARGETS inarow)
install(FILES inarow.service DESTINATION lib/systemd/system)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ TYPE DOC)

# The program describes itself, so neither of these can go stale.
add_custom_command(OUTPUT inarow.1.gz inarow.bash DEPENDS inarow VERBATIM
  COMMAND inarow describe man > inarow.1
  COMMAND gzip -9nf inarow.1
  COMMAND inarow describe bash > inarow.bash)
add_custom_target(inarow_manual ALL DEPENDS inarow.1.gz inarow.bash)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/inarow.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/inarow.bash RENAME inarow
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

# CPack's settings are the whole build's, so they are a parent project's to choose.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

# Debian demands a mail address and a changelog. The project has no address, and this one can reach nobody.
set(maintainer "The inarow authors <noreply@inarow.invalid>")
string(TIMESTAMP build_date "%a, %d %b %Y %H:%M:%S +0000" UTC)
configure_file(changelog.in changelog @ONLY)
execute_process(COMMAND gzip -9nf ${CMAKE_CURRENT_BINARY_DIR}/changelog COMMAND_ERROR_IS_FATAL ANY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/changelog.gz TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT ${maintainer})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION net)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "server for tic-tac-toe, gomoku and any k in a row")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Referees games between browsers and bots, runs tournaments, and keeps every\nmove in SQLite or PostgreSQL.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA
    ${CMAKE_CURRENT_SOURCE_DIR}/postinst ${CMAKE_CURRENT_SOURCE_DIR}/prerm ${CMAKE_CURRENT_SOURCE_DIR}/postrm)
include(CPack)
