// The hashes by which a beam tells positions, their families and their columns apart.
#pragma once

#include <cstdint>
#include <cstring>

#include "kernels/random.hpp"
#include "kernels/samegame/cell_set.hpp"

// NOLINTBEGIN(*-avoid-c-arrays): device code cannot call std::array.
/// GCC would unroll the next loop before it had seen that a vector can take it.
#if defined(__CUDACC__) || defined(__clang__)
#define PUZZLEBENCH_VECTORISE
#else
#define PUZZLEBENCH_VECTORISE _Pragma("GCC unroll 1")
#endif

namespace puzzlebench::samegame::detail {

/// It depends on the column's cells, and not on where it stands. `word_of(k)` is its word in plane
/// k.
template <class Frame, class WordOf>
[[nodiscard]] PUZZLEBENCH_HOST_DEVICE std::uint32_t hash_of_column(WordOf word_of) {
  constexpr std::uint32_t factors[] = {0x9e3779b1U, 0x85ebca77U, 0xc2b2ae3dU, 0x165667b1U};
  std::uint32_t sum = 0;
  PUZZLEBENCH_UNROLL
  for (int k = 0; k < Frame::planes; ++k) sum += word_of(k) * factors[k];
  return (sum ^ (sum >> 15U)) * 0x2c1b3c6dU;
}

template <class Frame>
[[nodiscard]] PUZZLEBENCH_HOST_DEVICE std::uint32_t hash_of_column(const Planes<Frame>& planes,
                                                                   int x) {
  return hash_of_column<Frame>([&](int k) { return planes.plane[k].column(x); });
}

template <class Frame>
[[nodiscard]] PUZZLEBENCH_HOST_DEVICE std::uint64_t hash_of(const Planes<Frame>& planes) {
  std::uint64_t hash = 0;
  std::uint64_t key = 0;
  PUZZLEBENCH_UNROLL_ALL
  for (int i = 0; i < Frame::planes * CellSet<Frame>::word_count; i += 2) {
    const std::uint64_t* const pair =
        &planes.plane[i / CellSet<Frame>::word_count].word[i % CellSet<Frame>::word_count];
    const std::uint64_t a = pair[0] ^ mix_bits(key += golden_gamma);
    const std::uint64_t b = pair[1] ^ mix_bits(key += golden_gamma);
    hash += (a * b) ^ scale_down(a, b);
  }
  return hash;
}

/// The hashes of the two families that a position is in.
struct Families {
  std::uint16_t by_rows;    ///< The positions with the same bottom three rows.
  std::uint16_t by_counts;  ///< Those with as many cells of each colour.
};

template <class Frame>
[[nodiscard]] PUZZLEBENCH_HOST_DEVICE Families families_of(const Planes<Frame>& planes) {
  constexpr std::uint64_t bottom_rows = CellSet<Frame>::bottoms * 0b111U;
  std::uint64_t rows = 0;
  std::uint64_t counts = 0;
  for (int i = 0; i < CellSet<Frame>::word_count; ++i) {
    std::uint64_t cells = 0;
    for (int k = 0; k < Frame::planes; ++k)
      cells |= (planes.plane[k].word[i] & bottom_rows) << (5 * k);
    rows = ((rows >> 29U) + rows + cells) * golden_gamma;
    // The sizes of three planes and of their overlaps settle those of seven colours. Any further
    // colour counts with one of these.
    const std::uint64_t a = planes.plane[0].word[i];
    const std::uint64_t b = planes.plane[1].word[i];
    const std::uint64_t c = planes.plane[2].word[i];
    const std::uint64_t parts[] = {a, b, c, a & b, a & c, b & c, a & b & c};
    std::uint64_t sizes = 0;
    for (const std::uint64_t part : parts) sizes = (sizes << 9U) + popcount(part);
    counts += sizes;
  }
  return {static_cast<std::uint16_t>(rows >> 48U), static_cast<std::uint16_t>(mix_bits(counts))};
}

/// The hash of every column, and then a 0.
template <class Frame>
struct ColumnHashes {
  std::uint32_t of[Frame::side + 1];

  PUZZLEBENCH_HOST_DEVICE explicit ColumnHashes(const Planes<Frame>& planes) {
#ifdef __CUDA_ARCH__
    for (int x = 0; x < Frame::side; ++x) of[x] = hash_of_column(planes, x);
#else
    // With a word for each column, the loop becomes a few vector instructions.
    const auto word_at = [&](int place) {
      typename Frame::Column word;
      std::memcpy(&word, reinterpret_cast<const char*>(&planes) + (place * sizeof(word)),
                  sizeof(word));
      return word;
    };
    PUZZLEBENCH_VECTORISE
    for (int x = 0; x < Frame::side; ++x)
      of[x] = hash_of_column<Frame>([&](int k) { return word_at((k * Frame::side) + x); });
#endif
    of[Frame::side] = 0;
  }
};

}  // namespace puzzlebench::samegame::detail
// NOLINTEND(*-avoid-c-arrays)
