# The tests that need a GPU, or a simulator of one. CTest labels them `cuda`.
puzzlebench_tests(puzzlebench-cuda-tests
  ../kernels/brainvita_test.cpp
  ../kernels/copy_test.cpp
  ../kernels/samegame_test.cpp
  ../kernels/sliding_test.cpp
  failed_calls_test.cpp
  programs_test.cpp
  LAUNCHER ${CMAKE_CURRENT_SOURCE_DIR}/launch
  PROPERTIES LABELS cuda)
target_compile_definitions(puzzlebench-cuda-tests PRIVATE PUZZLEBENCH_CUDA_TESTS)
target_link_libraries(puzzlebench-cuda-tests PRIVATE TBB::tbb ${CMAKE_DL_LIBS})

if(NOT PUZZLEBENCH_CUDA)
  return()
endif()

# The device's memory is one allocation, so only the spans' assertions can see an overrun. These
# objects have them on, and take the place of the library's in whatever links them. A simulator
# needs the runtime to be shared.
puzzlebench_cuda_library(puzzlebench_cuda_checked OBJECT -UNDEBUG -lineinfo)
find_package(CUDAToolkit REQUIRED)

function(puzzlebench_link_checked target)
  target_link_libraries(${target} PRIVATE puzzlebench_cuda_checked ${ARGN})
  set_target_properties(${target} PROPERTIES CUDA_RUNTIME_LIBRARY Shared BUILD_RPATH ${CUDAToolkit_LIBRARY_DIR})
endfunction()

puzzlebench_link_checked(puzzlebench-cuda-tests)
add_executable(puzzlebench-checked ${PROJECT_SOURCE_DIR}/cli/main.cpp)
puzzlebench_link_checked(puzzlebench-checked puzzlebench::harness)
add_dependencies(puzzlebench-cuda-tests puzzlebench-checked)
if(TARGET puzzlebench-mpi)
  add_executable(puzzlebench-mpi-checked)
  puzzlebench_link_checked(puzzlebench-mpi-checked puzzlebench_mpi_main)
  add_dependencies(puzzlebench-cuda-tests puzzlebench-mpi-checked)
endif()
