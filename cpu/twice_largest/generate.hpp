#pragma once

#include <cstdint>

namespace puzzlebench::twice_largest {

/// A random list that is never stored, so it may be of any length. Its largest value is not
/// repeated, and for half of all seeds it is twice every other.
class RandomList {
 public:
  RandomList(std::uint64_t count, std::uint64_t seed);

  [[nodiscard]] std::int64_t operator[](std::uint64_t index) const;

 private:
  std::uint64_t seed_;
  std::uint64_t leader_;
  std::int64_t largest_;
};

}  // namespace puzzlebench::twice_largest
