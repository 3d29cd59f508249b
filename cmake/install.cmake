# `cmake --install`, and the archive that `cpack` makes of the same files.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/statespace)
write_basic_package_version_file(statespace-config-version.cmake
  COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)

install(DIRECTORY include/statespace TYPE INCLUDE)
install(TARGETS statespace EXPORT statespace-targets
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT statespace-targets NAMESPACE statespace:: DESTINATION ${package_dir})
install(FILES cmake/statespace-config.cmake cmake/statespace-mpi.cmake
  ${PROJECT_BINARY_DIR}/statespace-config-version.cmake DESTINATION ${package_dir})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/statespace)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME statespace-${PROJECT_VERSION})
  set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "^${PROJECT_SOURCE_DIR}/build/")
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
