// This header needs neither CUDA nor puzzlebench, so that each compiler sees only its own.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

struct Card {
  std::string name;  ///< It is empty if there is no such GPU.
  std::string driver;
  std::uint64_t memory_bytes = 0;
};

Card start_card(int index);

/// Solves Twice Largest on the GPU, and adds to the two times.
std::int64_t solve_on_card(const std::vector<std::int64_t>& values, double& transfer_s,
                           double& kernel_s);
