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
