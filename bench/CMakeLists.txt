string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
get_filename_component(compiler ${CMAKE_CXX_COMPILER} NAME)
string(JOIN " " flags ${compiler} ${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}
            ${PUZZLEBENCH_SANITIZER_FLAGS})
set(build_info ${CMAKE_CURRENT_BINARY_DIR}/build_info.cpp)
add_custom_target(puzzlebench_build_info
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DOUTPUT=${build_info}
          -DVERSION=${PROJECT_VERSION} -DTYPE=${CMAKE_BUILD_TYPE} "-DFLAGS=${flags}"
          "-DCOMPILER=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
          -P ${PROJECT_SOURCE_DIR}/cmake/BuildInfo.cmake
  BYPRODUCTS ${build_info}
  COMMENT "Recording the commit"
  VERBATIM)

add_library(puzzlebench_bench STATIC
  ${build_info}
  digest.cpp
  selftest.cpp
  serialise.cpp
  statistics.cpp
  report/benchmark_json.cpp
  report/figures.cpp
  report/records.cpp
  report/tables.cpp
  run/case_runner.cpp
  run/machine.cpp
  run/plan.cpp
  run/run_folder.cpp
  run/runner.cpp
  suite/case.cpp
  suite/library.cpp
  suite/suite.cpp
  worker/child_process.cpp
  worker/supervisor.cpp
  worker/timing_loop.cpp
  worker/worker.cpp
  workloads/brainvita.cpp
  workloads/catalogue.cpp
  workloads/holmes.cpp
  workloads/numbers.cpp
  workloads/samegame.cpp
  workloads/sliding.cpp
  workloads/twice_largest.cpp
  workloads/zuma.cpp)
add_library(puzzlebench::bench ALIAS puzzlebench_bench)
add_dependencies(puzzlebench_bench puzzlebench_build_info)
target_link_libraries(puzzlebench_bench
  PUBLIC puzzlebench::cpu
  PRIVATE benchmark::benchmark fmt::fmt nlohmann_json::nlohmann_json
          headers::boost headers::toml headers::xxhash)

add_executable(puzzlebench-micro micro/brainvita.cpp micro/samegame.cpp micro/twice_largest.cpp)
target_link_libraries(puzzlebench-micro PRIVATE puzzlebench::cpu benchmark::benchmark_main TBB::tbb)

# The program looks for its suites in ../share, as it would once installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/puzzlebench)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/datasets ${PROJECT_BINARY_DIR}/share/puzzlebench/datasets SYMBOLIC)
