#pragma once

#include <cstdint>

#include "kernels/random.hpp"
#include "kernels/samegame/rules.hpp"

namespace puzzlebench::samegame {

/// The results of many rollouts. They can be added up in any order.
struct RolloutTotals {
  std::uint64_t count = 0;
  Score best_score = INT64_MIN;
  Score score_sum = 0;
  std::uint64_t checksum = 0;  ///< Of every rollout's index, score and cells left.

  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE static RolloutTotals of_one(std::uint64_t index,
                                                                    Score score,
                                                                    std::int64_t cells_left) {
    return {1, score, score,
            mix_bits(mix_bits(mix_bits(index) + static_cast<std::uint64_t>(score)) +
                     static_cast<std::uint64_t>(cells_left))};
  }

  PUZZLEBENCH_HOST_DEVICE RolloutTotals operator+(const RolloutTotals& other) const {
    return {count + other.count, best_score > other.best_score ? best_score : other.best_score,
            score_sum + other.score_sum, checksum + other.checksum};
  }

  friend bool operator==(const RolloutTotals&, const RolloutTotals&) = default;
};

}  // namespace puzzlebench::samegame
