file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(write_shell_files ${sources})
compile_by_folder(write_shell_files)
target_link_libraries(write_shell_files PRIVATE varsieve_verbs)
add_custom_command(OUTPUT varsieve.1 varsieve.bash _varsieve COMMAND write_shell_files
                   DEPENDS write_shell_files)
add_custom_target(shell_files ALL DEPENDS varsieve.1)

set(written ${CMAKE_CURRENT_BINARY_DIR})
install(FILES ${written}/varsieve.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${written}/varsieve.bash RENAME varsieve
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
# Under /usr, Debian's zsh looks only in the second.
foreach(folder site-functions vendor-completions)
  install(FILES ${written}/_varsieve DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/${folder})
endforeach()
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The varsieve authors <varsieve@example.org>")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "The command line, and the C++ library with its headers and CMake package.")
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
