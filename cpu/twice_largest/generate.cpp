#include "cpu/twice_largest/generate.hpp"

#include "kernels/random.hpp"

namespace puzzlebench::twice_largest {
namespace {

constexpr std::int64_t others_below = 1'000'000'000;

}  // namespace

RandomList::RandomList(std::uint64_t count, std::uint64_t seed)
    : seed_(seed),
      leader_(Random(~seed, 0).below(count)),
      largest_(Random(~seed, 1).below(2) == 0 ? 2 * others_below : others_below) {}

std::int64_t RandomList::operator[](std::uint64_t index) const {
  return index == leader_ ? largest_
                          : static_cast<std::int64_t>(Random(seed_, index).below(others_below));
}

}  // namespace puzzlebench::twice_largest
