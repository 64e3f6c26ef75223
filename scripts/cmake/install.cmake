# What `cmake --install` copies, and the packages that `cpack` makes of it.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/wilsoncg)
install(TARGETS program)
install(TARGETS wilsoncg EXPORT wilsoncg INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES src/api/wilsoncg.h src/api/wilsoncg_c.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/wilsoncg)
install(EXPORT wilsoncg NAMESPACE wilsoncg:: FILE wilsoncgConfig.cmake
        DESTINATION ${package_folder})
write_basic_package_version_file(wilsoncgConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/wilsoncgConfigVersion.cmake DESTINATION ${package_folder})
# It names the prefix by its own place, so that the installed files can be moved.
file(RELATIVE_PATH up_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
configure_file(scripts/cmake/wilsoncg.pc.in wilsoncg.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/wilsoncg.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES scripts/completion.bash RENAME wilsoncg
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(DIRECTORY docs/ data shaders TYPE DOC)
# The README is the manual's index, and is installed beside the pages instead of above them.
file(READ README.md readme)
string(REPLACE "](docs/" "](" readme "${readme}")
file(WRITE ${PROJECT_BINARY_DIR}/doc/README.md "${readme}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS README.md)
install(FILES ${PROJECT_BINARY_DIR}/doc/README.md TYPE DOC)
install(FILES CHANGELOG.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_VENDOR "The wilsoncg authors")
set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
set(CPACK_PACKAGE_DESCRIPTION
    "Solves the Dirac equation in fragment or compute shaders, or on the CPU.
Holds the wilsoncg program and its library for C++ and C.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# EGL is loaded at run time, where dpkg-shlibdeps cannot see it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libegl1)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libegl-mesa0, libgl1-mesa-dri")
if(WILSONCG_MPI AND MPI_FOUND)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS openmpi-bin)
endif()
include(CPack)
