add_library(puzzlebench_cpu STATIC)
add_library(puzzlebench::cpu ALIAS puzzlebench_cpu)
target_link_libraries(puzzlebench_cpu
  PUBLIC puzzlebench::kernels Iconv::Iconv
  PRIVATE puzzlebench_thrust puzzlebench_cuda TBB::tbb fmt::fmt archives::sqlite archives::zstd
          "$<BUILD_INTERFACE:nlohmann_json::nlohmann_json;headers::boost;headers::xxhash>")

add_subdirectory(common)
add_subdirectory(system)
add_subdirectory(text)
add_subdirectory(brainvita)
add_subdirectory(samegame)
add_subdirectory(sliding)
add_subdirectory(holmes)
add_subdirectory(zuma)
add_subdirectory(twice_largest)

add_library(puzzlebench_training STATIC EXCLUDE_FROM_ALL samegame/train/learner.cpp samegame/train/train.cpp sliding/train/train.cpp)
# GCC needs the pragma that says which loop of a matrix product to vectorise. Clang would warn
# wherever it cannot obey it, as under the sanitizers.
target_compile_options(puzzlebench_training PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fopenmp-simd> -fno-math-errno)
target_link_libraries(puzzlebench_training PUBLIC puzzlebench::cpu TBB::tbb fmt::fmt)

add_executable(puzzlebench-train train/main.cpp)
set_target_properties(puzzlebench-train PROPERTIES EXCLUDE_FROM_ALL $<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>)
target_link_libraries(puzzlebench-train PRIVATE puzzlebench_training)
