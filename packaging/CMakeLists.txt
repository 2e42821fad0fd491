include(GNUInstallDirs)

# Libraries from outside the system's folders are still found once it is installed.
set_target_properties(echelon PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS echelon)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/assets ${PROJECT_SOURCE_DIR}/shaders DESTINATION ${CMAKE_INSTALL_DATADIR}/echelon)
install(FILES echelon.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES echelon.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES echelon.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)
set(manual ${CMAKE_INSTALL_DATADIR}/doc/echelon)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${manual})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples DESTINATION ${manual} USE_SOURCE_PERMISSIONS)

set(CPACK_PACKAGE_NAME echelon)
set(CPACK_PACKAGE_VENDOR Echelon)
set(CPACK_PACKAGE_CONTACT "The Echelon project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "real-time strategy with a chain of command, on an island of blocks")
set(CPACK_PACKAGE_DESCRIPTION
    "Orders go to groups with leaders, ranks and subgroups. Tens of thousands\nmarch in formation over ground that can be dug, built on and walked.")
set(CPACK_STRIP_FILES ON)
set(CPACK_GENERATOR TGZ)

find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
    list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are opened at run time, where dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libegl1, libgl1-mesa-dri, fonts-lato, fonts-vollkorn")
include(CPack)
