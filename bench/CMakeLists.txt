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

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/figure.css report/page.css report/page.js)
file(READ report/figure.css FIGURE_STYLE)
file(READ report/page.css PAGE_STYLE)
file(READ report/page.js PAGE_SCRIPT)
configure_file(report/page_assets.cpp.in page_assets.cpp @ONLY)

add_library(puzzlebench_bench STATIC
  ${build_info}
  ${CMAKE_CURRENT_BINARY_DIR}/page_assets.cpp
  digest.cpp
  selftest.cpp
  serialise.cpp
  statistics.cpp
  compare/compare.cpp
  compare/estimate.cpp
  compare/history.cpp
  compare/pairing.cpp
  games/all.cpp
  games/batch.cpp
  games/brainvita_count.cpp
  games/brainvita_enumerate.cpp
  games/brainvita_puzzle.cpp
  games/brainvita_solve.cpp
  games/game.cpp
  games/holmes.cpp
  games/options.cpp
  games/record.cpp
  games/samegame.cpp
  games/samegame_bot.cpp
  games/sliding.cpp
  games/synopsis.cpp
  games/tuning.cpp
  games/twice_largest.cpp
  games/zuma.cpp
  meters/bandwidth.cpp
  meters/energy_steps.cpp
  meters/meters.cpp
  meters/nvml.cpp
  meters/perf_counter.cpp
  meters/processor.cpp
  report/benchmark_json.cpp
  report/contests.cpp
  report/drawing.cpp
  report/figures.cpp
  report/findings.cpp
  report/html.cpp
  report/html_charts.cpp
  report/instances.cpp
  report/markdown.cpp
  report/plots.cpp
  report/read_run.cpp
  report/records.cpp
  report/report.cpp
  report/roofline.cpp
  report/scale.cpp
  report/shown_row.cpp
  report/svg.cpp
  report/tables.cpp
  report/verdicts.cpp
  report/wording.cpp
  run/case_runner.cpp
  run/case_order.cpp
  run/cross_check.cpp
  run/input_snapshot.cpp
  run/load_meter.cpp
  run/machine.cpp
  run/plan.cpp
  run/run_folder.cpp
  run/runner.cpp
  run/stopping.cpp
  run/sweep.cpp
  run/sweep_values.cpp
  suite/case.cpp
  suite/download.cpp
  suite/library.cpp
  suite/public_data.cpp
  suite/published.cpp
  suite/suite.cpp
  suite/toml_reader.cpp
  suite/variant.cpp
  worker/calls.cpp
  worker/child_process.cpp
  worker/offspring.cpp
  worker/process_timer.cpp
  worker/supervisor.cpp
  worker/timing_loop.cpp
  worker/worker.cpp
  workloads/catalogue.cpp
  workloads/numbers.cpp
  ${PROJECT_SOURCE_DIR}/released/bench/workloads/brainvita_puzzle.cpp)
add_library(puzzlebench::bench ALIAS puzzlebench_bench)
puzzlebench_cold_code(puzzlebench_bench)
add_dependencies(puzzlebench_bench puzzlebench_build_info)
target_link_libraries(puzzlebench_bench
  PUBLIC puzzlebench::cpu
  PRIVATE benchmark::benchmark fmt::fmt ${CMAKE_DL_LIBS}
          "$<BUILD_INTERFACE:nlohmann_json::nlohmann_json;headers::boost;headers::toml;headers::xxhash>")

add_executable(puzzlebench-micro micro/brainvita.cpp micro/samegame.cpp micro/twice_largest.cpp)
target_link_libraries(puzzlebench-micro PRIVATE puzzlebench::cpu benchmark::benchmark_main TBB::tbb)

# The program looks for its suites in ../share, as it would once installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/puzzlebench)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/datasets ${PROJECT_BINARY_DIR}/share/puzzlebench/datasets SYMBOLIC)

# The lint's analyser heeds this file's NOLINT only if it does not come to it from a caller.
set_source_files_properties(worker/timing_loop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
