# Enables CUDA if there is a toolkit that takes C++20 and this host compiler.
if(NOT PUZZLEBENCH_CUDA)
  return()
endif()

if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
  # Machine code for all three, and the last one's PTX for later cards.
  set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 90)
endif()
if(NOT DEFINED CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
  # The toolkit's installers do not put it on the PATH.
  find_program(PUZZLEBENCH_NVCC nvcc HINTS ENV CUDA_PATH PATH_SUFFIXES bin PATHS /usr/local/cuda /opt/cuda)
  if(PUZZLEBENCH_NVCC)
    set(ENV{CUDACXX} ${PUZZLEBENCH_NVCC})
  endif()
endif()

include(CheckLanguage)
check_language(CUDA)
if(CMAKE_CUDA_COMPILER)
  enable_language(CUDA)
endif()
if(NOT CMAKE_CUDA_COMPILER OR CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12.4)
  message(STATUS "Found no usable CUDA toolkit from 12.4 on, so the cuda back end is left out")
  set(PUZZLEBENCH_CUDA OFF)
endif()
