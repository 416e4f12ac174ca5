find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Optimising the tests' own code, or parsing the frameworks once a file, would only slow the build.
function(puzzlebench_test_code target)
  target_compile_options(${target} PRIVATE -O0)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# Takes the sources, and optionally a LAUNCHER for each test, with further PROPERTIES for CTest.
function(puzzlebench_tests target)
  cmake_parse_arguments(PARSE_ARGV 1 the "" LAUNCHER PROPERTIES)
  add_executable(${target} ${the_UNPARSED_ARGUMENTS})
  puzzlebench_test_code(${target})
  target_link_libraries(${target} PRIVATE
    puzzlebench_test_support GTest::gmock GTest::gtest_main nlohmann_json::nlohmann_json)
  if(the_LAUNCHER)
    set_target_properties(${target} PROPERTIES CROSSCOMPILING_EMULATOR "${the_LAUNCHER}")
  endif()
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=200" ${the_PROPERTIES})
endfunction()

add_library(puzzlebench_test_support STATIC support/brainvita_boards.cpp support/sandbox.cpp)
puzzlebench_test_code(puzzlebench_test_support)
target_link_libraries(puzzlebench_test_support PUBLIC puzzlebench::cpu rapidcheck)
target_compile_definitions(puzzlebench_test_support PUBLIC
  PUZZLEBENCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  PUZZLEBENCH_PROGRAM_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

# These start no other program, so they also run under an emulator.
puzzlebench_tests(puzzlebench-solver-tests
  cpu/brainvita/drawing_test.cpp
  cpu/brainvita/enumerate_test.cpp
  cpu/brainvita/methods_agree_test.cpp
  cpu/brainvita/moves_test.cpp
  cpu/brainvita/solutions_test.cpp
  cpu/brainvita/store_test.cpp
  cpu/brainvita/waves_test.cpp
  cpu/brainvita/winning_test.cpp
  cpu/common/text_test.cpp
  cpu/common/thread_pool_test.cpp
  cpu/forms_test.cpp
  cpu/holmes/solve_test.cpp
  cpu/samegame/estimate_test.cpp
  cpu/samegame/formats_test.cpp
  cpu/samegame/rollout_spec_test.cpp
  cpu/samegame/schedule_test.cpp
  cpu/samegame/solve_test.cpp
  cpu/sliding/anytime_test.cpp
  cpu/sliding/catalogue_test.cpp
  cpu/sliding/ranking_test.cpp
  cpu/sliding/read_boards_test.cpp
  cpu/sliding/solve_test.cpp
  cpu/training_test.cpp
  cpu/twice_largest/solve_test.cpp
  cpu/zuma/solve_test.cpp
  kernels/bits_test.cpp
  kernels/brainvita_test.cpp
  kernels/copy_test.cpp
  kernels/samegame_test.cpp
  kernels/sliding_test.cpp
  kernels/striped_set_test.cpp
  kernels/workspace_test.cpp)
target_link_libraries(puzzlebench-solver-tests PRIVATE puzzlebench_training TBB::tbb headers::thrust)
if(PUZZLEBENCH_SANITIZE)
  target_compile_options(puzzlebench-solver-tests PRIVATE -fno-sanitize=null) # As for the thrust back end.
endif()

# Under the sanitizers there is no CUDA.
if(NOT PUZZLEBENCH_SANITIZE)
  add_subdirectory(cuda)
endif()

# ThreadSanitizer cannot share a program with AddressSanitizer, and older versions of it cannot start
# where addresses are widely randomised.
if(NOT PUZZLEBENCH_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  puzzlebench_tests(puzzlebench-race-tests cpu/races_test.cpp LAUNCHER "setarch;--addr-no-randomize")
  target_compile_options(puzzlebench-race-tests PRIVATE -fsanitize=thread -g1)
  target_link_options(puzzlebench-race-tests PRIVATE -fsanitize=thread)
  target_link_libraries(puzzlebench-race-tests PRIVATE TBB::tbb headers::thrust)
endif()

puzzlebench_tests(puzzlebench-tests
  bench/agreement_test.cpp
  bench/case_runner_test.cpp
  bench/compare_test.cpp
  bench/findings_test.cpp
  bench/history_test.cpp
  bench/judges_test.cpp
  bench/meters_test.cpp
  bench/report_test.cpp
  bench/statistics_test.cpp
  bench/suite_test.cpp
  bench/sweep_test.cpp
  cli/added_backends_test.cpp
  cli/axes_test.cpp
  cli/brainvita_test.cpp
  cli/compare_test.cpp
  cli/contenders_test.cpp
  cli/datasets_test.cpp
  cli/devices_test.cpp
  cli/docs_test.cpp
  cli/examples_test.cpp
  cli/faults_test.cpp
  cli/forms_test.cpp
  cli/game_commands_test.cpp
  cli/gpu_script_test.cpp
  cli/instances_test.cpp
  cli/limits_test.cpp
  cli/machine_test.cpp
  cli/pinned_test.cpp
  cli/public_data_test.cpp
  cli/report_test.cpp
  cli/round_trip_test.cpp
  cli/run_test.cpp
  cli/samegame_test.cpp
  cli/sliding_test.cpp
  cli/small_games_test.cpp
  cli/stores_test.cpp
  cli/study_test.cpp
  cli/threads_test.cpp
  cli/total_time_test.cpp
  cli/verdicts_test.cpp
  fuzz/parsers.cpp
  fuzz/parsers_test.cpp
  layers_test.cpp)
target_link_libraries(puzzlebench-tests PRIVATE puzzlebench::bench fmt::fmt)

# It has the real library's name, so that once a test has loaded it, the harness finds it.
add_library(fake_nvml SHARED support/fake_nvml.cpp)
set_target_properties(fake_nvml PROPERTIES OUTPUT_NAME nvidia-ml SOVERSION 1
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/fake)
target_compile_features(fake_nvml PRIVATE cxx_std_20)
target_compile_definitions(puzzlebench-tests PRIVATE PUZZLEBENCH_FAKE_NVML="$<TARGET_FILE:fake_nvml>")

# The real program, with a game whose solver misbehaves on request.
add_executable(puzzlebench-faulty support/faulty_program.cpp)
target_link_libraries(puzzlebench-faulty PRIVATE puzzlebench::harness)

add_executable(puzzlebench-slowed support/slowed_program.cpp)
target_link_libraries(puzzlebench-slowed PRIVATE puzzlebench::harness)
set(time_calls _ZN11puzzlebench5bench10time_callsERNS0_5BatchEmRKNS_7ControlE)
target_compile_definitions(puzzlebench-slowed PRIVATE TIME_CALLS="${time_calls}")
target_link_options(puzzlebench-slowed PRIVATE LINKER:--wrap=${time_calls})

add_executable(biggest-group ${PROJECT_SOURCE_DIR}/examples/contender/biggest_group.cpp)
target_compile_features(biggest-group PRIVATE cxx_std_20)

# tests/install/check builds these as the separate projects that they are, with any CUDA.
add_executable(own-backend ${PROJECT_SOURCE_DIR}/examples/own-backend/main.cpp)
target_link_libraries(own-backend PRIVATE puzzlebench::harness TBB::tbb)
add_executable(own-game ${PROJECT_SOURCE_DIR}/examples/own-game/main.cpp)
target_link_libraries(own-game PRIVATE puzzlebench::harness TBB::tbb)
foreach(target own-backend own-game puzzlebench-faulty)
  puzzlebench_test_code(${target})
endforeach()

add_dependencies(puzzlebench-tests fake_nvml own-backend own-game puzzlebench puzzlebench-faulty puzzlebench-micro puzzlebench-slowed biggest-group)
if(TARGET puzzlebench-mpi)
  add_dependencies(puzzlebench-tests puzzlebench-mpi)
endif()

# Every build compiles these, so that they keep up with the library and the linter sees them.
add_library(puzzlebench_outside OBJECT fuzz/entry.cpp ${PROJECT_SOURCE_DIR}/examples/library/shortest.cpp)
target_link_libraries(puzzlebench_outside PRIVATE puzzlebench_test_support)

if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(puzzlebench-fuzz fuzz/entry.cpp fuzz/parsers.cpp)
  target_link_libraries(puzzlebench-fuzz PRIVATE puzzlebench::bench puzzlebench_test_support fmt::fmt)
  target_link_options(puzzlebench-fuzz PRIVATE -fsanitize=fuzzer)
endif()
