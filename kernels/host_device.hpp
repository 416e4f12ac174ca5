#pragma once

/// Marks a function that compiles for the host and, under nvcc, for the device too.
#ifdef __CUDACC__
#define PUZZLEBENCH_HOST_DEVICE __host__ __device__
#else
#define PUZZLEBENCH_HOST_DEVICE
#endif
