// Finds a card, or the reason why there is none. It defines functions, so only pipelines.cu
// includes it.
#pragma once

#include <array>
#include <cstdio>
#include <fstream>
#include <string>

#include "kernels/device/system.hpp"

namespace puzzlebench::device::on_cuda {
namespace {

constexpr int least_compute_capability = 75;

std::string cuda_version(int version) {
  return "CUDA " + std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

int driver_version() {
  int version = 0;
  return cudaDriverGetVersion(&version) == cudaSuccess ? version : 0;
}

std::string driver_name() {
  const int version = driver_version();
  std::string release;
  std::ifstream("/sys/module/nvidia/version") >> release;
  return release.empty() ? cuda_version(version) : release + " (" + cuda_version(version) + ")";
}

}  // namespace

int count_gpus() {
  const int driver = driver_version();
  int count = 0;  // It is left unwritten if there is no driver.
  const cudaError_t counted = cudaGetDeviceCount(&count);
  if (driver == 0 || counted == cudaErrorStubLibrary)
    throw Unavailable("no driver: NVIDIA's driver is not installed");
  if (counted == cudaErrorInsufficientDriver) {
    throw Unavailable("old driver: it runs up to " + cuda_version(driver) +
                      ", and this build needs " + cuda_version(CUDART_VERSION));
  }
  if (counted == cudaErrorNoDevice || (counted == cudaSuccess && count == 0))
    throw Unavailable("no device: the driver finds no GPU");
  if (counted != cudaSuccess)
    throw Unavailable(std::string("the driver failed: ") + cudaGetErrorString(counted));
  return count;
}

Gpu describe(int index) {
  if (const int count = count_gpus(); index >= count) {
    throw Unavailable("no device " + std::to_string(index) + ": the last is " +
                      std::to_string(count - 1));
  }
  cudaDeviceProp card{};
  check(cudaGetDeviceProperties(&card, index), "reading the device's properties");
  if ((10 * card.major) + card.minor < least_compute_capability)
    throw Unavailable(std::string("old device: ") + card.name + " is below compute capability 7.5");
  std::array<char, 32> bus_id{};
  std::snprintf(bus_id.data(), bus_id.size(), "%08x:%02x:%02x.0", card.pciDomainID, card.pciBusID,
                card.pciDeviceID);
  return {card.name, driver_name(), card.totalGlobalMem,
          static_cast<std::uint64_t>(card.l2CacheSize), bus_id.data()};
}

}  // namespace puzzlebench::device::on_cuda
