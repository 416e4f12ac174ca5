// All that nvcc compiles.
#include "kernels/backends/pipelines.cpp"
#include "kernels/device/cuda_card.hpp"
