#include "kernels/samegame/striped_set.hpp"

#include <gtest/gtest.h>

#include "kernels/random.hpp"

namespace puzzlebench::samegame::detail {
namespace {

TEST(StripedSet, AgreesWithACellSet) {
  const auto same = [](const StripedSet& striped, const CellSet& plain) {
    return (striped ^ StripedSet::of(plain)).empty();
  };
  Random random(1);
  for (int trial = 0; trial < 500; ++trial) {
    CellSet plain{};
    for (std::uint64_t& word : plain.word) {
      word = ~std::uint64_t{0};
      for (int thinnings = trial % 6; thinnings > 0; --thinnings) word &= random.next();
    }
    const StripedSet striped = StripedSet::of(plain);
    ASSERT_EQ(striped.size(), plain.size());
    ASSERT_EQ(striped.columns(), plain.columns());
    ASSERT_TRUE(same(striped.up(), plain.up()) && same(striped.down(), plain.down()));
    ASSERT_TRUE(same(striped.left(), plain.left()) && same(striped.right(), plain.right()));
    ASSERT_TRUE(same(striped.under_lowest(), plain.under_lowest()));
    ASSERT_TRUE(striped.only_member(plain.size()).empty());
    for (int rank = 0; rank < plain.size(); ++rank)
      ASSERT_TRUE(same(striped.only_member(rank), CellSet::single(plain.member(rank))));
  }
}

}  // namespace
}  // namespace puzzlebench::samegame::detail
