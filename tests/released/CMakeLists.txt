# A program that was written against release 81f56ed, and must go on building as it is. It is part of the
# tests, and also a project of its own that tests/install/check builds against an installation.
cmake_minimum_required(VERSION 3.25)
if(NOT TARGET puzzlebench::bench)
  project(released LANGUAGES CXX)
  find_package(puzzlebench 0.1 REQUIRED)
endif()

# Every header of that release must still be there. Those that need Highway, CUDA or Thrust, which the
# package does not bring, are only looked for.
file(STRINGS 81f56ed.txt headers)
set(includes "")
foreach(header IN LISTS headers)
  string(APPEND includes "#if !__has_include(\"${header}\")\n#error ${header} is gone\n#endif\n")
  if(NOT header MATCHES "_simd|_system|_pipeline|_kernels|level_store|device/(system|memory|workspace)|toml")
    string(APPEND includes "#include \"${header}\"\n")
  endif()
endforeach()
file(CONFIGURE OUTPUT headers.cpp CONTENT "${includes}")

add_executable(released-api program.cpp ${CMAKE_CURRENT_BINARY_DIR}/headers.cpp)
set_target_properties(released-api PROPERTIES UNITY_BUILD OFF)
target_compile_options(released-api PRIVATE -O0)
target_link_libraries(released-api PRIVATE puzzlebench::bench)
add_test(NAME Released.AProgramForTheFirstReleaseStillBuildsAndRuns COMMAND released-api)
