// All that nvcc compiles.
#include "kernels/device/cuda_card.hpp"
#include "kernels/pipelines.cpp"
