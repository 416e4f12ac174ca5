# The component `bundle` is the program, its data and its libraries, and runs from any folder. The
# C and C++ runtimes are the system's, and so is NVIDIA's driver.
set_property(TARGET puzzlebench APPEND PROPERTY INSTALL_RPATH "$ORIGIN/../lib")
install(TARGETS puzzlebench RUNTIME_DEPENDENCY_SET libraries
        RUNTIME DESTINATION bin COMPONENT bundle EXCLUDE_FROM_ALL)
install(RUNTIME_DEPENDENCY_SET libraries
        PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so"
        LIBRARY DESTINATION lib COMPONENT bundle EXCLUDE_FROM_ALL)
install(DIRECTORY datasets DESTINATION share/puzzlebench COMPONENT bundle EXCLUDE_FROM_ALL)
install(PROGRAMS bench/compare-gpu DESTINATION bin COMPONENT bundle EXCLUDE_FROM_ALL)
install(FILES LICENSE README.md DESTINATION . COMPONENT bundle EXCLUDE_FROM_ALL)
