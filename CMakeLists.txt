cmake_minimum_required(VERSION 3.25)
project(puzzlebench VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "A benchmark harness for parallel puzzle solvers")

option(PUZZLEBENCH_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(PUZZLEBENCH_WERROR "Treat compiler warnings as errors" OFF)
option(PUZZLEBENCH_CUDA "Build the cuda back end, if there is a CUDA toolkit" ${PROJECT_IS_TOP_LEVEL})
option(PUZZLEBENCH_MPI "Build puzzlebench-mpi, if there is an MPI library" ${PROJECT_IS_TOP_LEVEL})
option(PUZZLEBENCH_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/Cuda.cmake)
include(cmake/Dependencies.cmake)
include(cmake/CompileOptions.cmake)
include(cmake/InstructionSets.cmake)

add_subdirectory(kernels)
add_subdirectory(cpu)
if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(bench)
  add_subdirectory(cli)
  include(cmake/Bundle.cmake)
  include(cmake/Install.cmake)
else()
  # A project that takes in this one builds only what it links.
  add_subdirectory(bench EXCLUDE_FROM_ALL)
  add_subdirectory(cli EXCLUDE_FROM_ALL)
endif()

if(PUZZLEBENCH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
