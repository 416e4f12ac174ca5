# What `cmake --install` and CPack deliver.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The programs find their suites in ../share, so these two folders are fixed.
install(TARGETS puzzlebench DESTINATION bin)
if(TARGET puzzlebench-mpi)
  install(TARGETS puzzlebench-mpi DESTINATION bin)
endif()
install(DIRECTORY datasets DESTINATION share/puzzlebench)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs examples results TYPE DOC)

set(headers ${CMAKE_INSTALL_INCLUDEDIR}/puzzlebench)
install(DIRECTORY kernels cpu bench DESTINATION ${headers} FILES_MATCHING PATTERN *.hpp
        PATTERN micro EXCLUDE PATTERN train EXCLUDE)
install(DIRECTORY include/puzzlebench/ released/ DESTINATION ${headers} FILES_MATCHING PATTERN *.hpp)
foreach(name kernels thrust cuda cpu bench cli)
  set_target_properties(puzzlebench_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS puzzlebench_${name} EXPORT libraries INCLUDES DESTINATION ${headers} ${CMAKE_INSTALL_INCLUDEDIR})
endforeach()
set_target_properties(puzzlebench_cli PROPERTIES EXPORT_NAME harness)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/puzzlebench)
install(EXPORT libraries NAMESPACE puzzlebench:: FILE puzzlebench-targets.cmake DESTINATION ${package})
configure_file(cmake/puzzlebench-config.cmake.in package/puzzlebench-config.cmake @ONLY)
write_basic_package_version_file(package/puzzlebench-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package})
install(FILES cmake/Archives.cmake DESTINATION ${package})

# The program describes its own commands, so neither of these can fall behind them.
function(puzzlebench_install_printed command file destination)
  set(path ${PROJECT_BINARY_DIR}/printed/${file})
  add_custom_command(OUTPUT ${path} COMMAND puzzlebench ${command} > ${path} DEPENDS puzzlebench)
  add_custom_target(puzzlebench-${command} ALL DEPENDS ${path})
  install(FILES ${path} DESTINATION ${destination})
endfunction()

if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/printed)
  puzzlebench_install_printed(print-manual puzzlebench.1 ${CMAKE_INSTALL_MANDIR}/man1)
  puzzlebench_install_printed(print-completion puzzlebench ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The puzzlebench project")
set(CPACK_PACKAGE_DESCRIPTION "It solves six puzzles on CPU and GPU back ends, checks every answer, and\nwrites timing reports as CSV and HTML.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS curl)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libbenchmark-dev, libfmt-dev, libsqlite3-dev, libtbb-dev, libzstd-dev, nlohmann-json3-dev")
include(CPack)
