// Chooses the `System` that this compilation runs on. All that depends on the choice must be in
// the namespace PUZZLEBENCH_SYSTEM, or the linker would give one copy of it to both back ends.
#pragma once

#ifdef __CUDACC__
#define PUZZLEBENCH_SYSTEM on_cuda
/// Marks a function that only a kernel may call. nvcc refuses a call from the host.
#define PUZZLEBENCH_DEVICE __device__ __forceinline__
#include "kernels/device/cuda_system.hpp"
#else
#define PUZZLEBENCH_SYSTEM on_thrust
#define PUZZLEBENCH_DEVICE inline
#include "kernels/device/tbb_system.hpp"
#endif
