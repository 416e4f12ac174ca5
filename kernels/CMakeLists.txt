add_library(puzzlebench_kernels INTERFACE)
add_library(puzzlebench::kernels ALIAS puzzlebench_kernels)
target_include_directories(puzzlebench_kernels INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR};${PROJECT_SOURCE_DIR}/include>")
target_compile_features(puzzlebench_kernels INTERFACE cxx_std_20)

# The pipelines, once for each device back end.
add_library(puzzlebench_thrust STATIC backends/pipelines.cpp)
target_link_libraries(puzzlebench_thrust PRIVATE puzzlebench::kernels TBB::tbb $<BUILD_INTERFACE:headers::thrust>)
if(PUZZLEBENCH_SANITIZE)
  # Thrust 1.17 picks an overload by binding a reference to a null pointer, which it never reads. A
  # real access through one still crashes.
  target_compile_options(puzzlebench_thrust PRIVATE -fno-sanitize=null)
endif()

# Makes `target` a library of the pipelines as nvcc compiles them, with any further flags.
function(puzzlebench_cuda_library target type)
  add_library(${target} ${type} ${PROJECT_SOURCE_DIR}/kernels/backends/pipelines.cu)
  # CMake before 3.25.2 cannot ask nvcc for C++20. So that it asks for no standard at all, this
  # keeps the default extensions and does not link the kernels' target.
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  set_target_properties(${target} PROPERTIES CUDA_EXTENSIONS ON UNITY_BUILD OFF)
  # Never add --expt-relaxed-constexpr: it compiles std::popcount to 0 in device code, in silence.
  target_compile_options(${target} PRIVATE -std=c++20 --Werror=all-warnings ${ARGN})
endfunction()

if(PUZZLEBENCH_CUDA)
  # The PTX is kept for `./dev inspect`.
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/ptx)
  puzzlebench_cuda_library(puzzlebench_cuda STATIC --keep --keep-dir=${CMAKE_CURRENT_BINARY_DIR}/ptx)
  set_target_properties(puzzlebench_cuda PROPERTIES CUDA_RUNTIME_LIBRARY Static)
  target_link_libraries(puzzlebench_cuda INTERFACE $<INSTALL_INTERFACE:CUDA::cudart_static>)
else()
  configure_file(backends/no_cuda.cpp.in no_cuda.cpp @ONLY)
  add_library(puzzlebench_cuda STATIC ${CMAKE_CURRENT_BINARY_DIR}/no_cuda.cpp)
  target_link_libraries(puzzlebench_cuda PRIVATE puzzlebench::kernels)
endif()
