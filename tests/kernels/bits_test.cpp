#include "kernels/bits.hpp"

#include <array>
#include <bit>
#include <vector>

#include <gtest/gtest.h>

#include "kernels/brainvita/dense_block.hpp"
#include "kernels/random.hpp"

namespace puzzlebench {
namespace {

TEST(Bits, AgreeWithTheObviousLoops) {
  Random random(1);
  for (int trial = 0; trial < 1000; ++trial) {
    const std::uint64_t word = random.next();
    const std::uint64_t mask = random.next();
    std::vector<int> indices;
    std::uint64_t gathered = 0;
    for (int index = 63; index >= 0; --index) {
      if (has_bit(word, index)) indices.insert(indices.begin(), index);
      if (has_bit(mask, index)) gathered = (2 * gathered) + ((word >> index) & 1U);
    }
    std::vector<int> listed;
    for (const int index : SetBits(word)) listed.push_back(index);
    EXPECT_EQ(listed, indices);
    EXPECT_EQ(popcount(word), std::popcount(word));
    EXPECT_EQ(gather_bits(word, mask), gathered);
  }
}

TEST(Bits, LowBitsReachesBothEnds) {
  EXPECT_EQ(low_bits(0), 0U);
  EXPECT_EQ(low_bits(63), 0x7fffffffffffffffU);
  EXPECT_EQ(low_bits(64), 0xffffffffffffffffU);
}

TEST(Bits, XoringIndicesMovesEachBitByThePattern) {
  for (int index = 0; index < 64; ++index) {
    for (int pattern = 0; pattern < 128; ++pattern)
      ASSERT_EQ(xor_bit_indices(bit(index), pattern), bit((index ^ pattern) % 64));
  }
}

TEST(DenseBlock, FlippingMovesEachBitByThePattern) {
  using device::dense::Block;
  for (int index = 0; index < 512; index += 7) {
    for (int pattern = 0; pattern < 512; ++pattern)
      ASSERT_TRUE((Block::single(index).flipped(pattern) ^ Block::single(index ^ pattern)).empty());
  }
}

TEST(Random, SeedZeroIsThePublishedSplitMix64Sequence) {
  Random random(0);
  EXPECT_EQ(random.next(), 0xe220a8397b1dcdafU);
  EXPECT_EQ(random.next(), 0x6e789e6aa1b965f4U);
}

TEST(Random, SeedAndIndexAreNotInterchangeable) {
  EXPECT_NE(Random(1, 2).next(), Random(2, 1).next());
}

TEST(Random, BelowIsEven) {
  Random random(7);
  std::array<int, 6> counts{};
  for (int trial = 0; trial < 60000; ++trial) ++counts.at(random.below(6));
  for (const int count : counts) EXPECT_NEAR(count, 10000, 400);
}

TEST(Bits, APickerTakesAnyFourOfThirtyTwoBytes) {
  std::uint32_t words[8]{};  // NOLINT(*-avoid-c-arrays): as device code has them.
  for (unsigned byte = 0; byte < 32; ++byte) words[byte / 4] |= (100 + byte) << (8 * (byte % 4));
  for (unsigned first = 0; first < 32; ++first) {
    BytePicker picker;
    std::uint32_t expected = 0;
    for (unsigned place = 0; place < 4; ++place) {
      const unsigned byte = (first + (11 * place)) % 32;
      picker.set(place, byte);
      expected |= (100 + byte) << (8 * place);
    }
    EXPECT_EQ(picker.from(words), expected);
  }
}

}  // namespace
}  // namespace puzzlebench
