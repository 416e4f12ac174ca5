#pragma once

#include <array>
#include <cstdint>

#include "cpu/zuma/rules.hpp"
#include "kernels/bits.hpp"

namespace puzzlebench::zuma::detail {

/// The low five bits of a ball's letter or digit. An empty place is 0.
using Colour = std::uint8_t;

inline constexpr int colour_count = 27;

[[nodiscard]] constexpr Colour colour_of(char ball) { return static_cast<Colour>(ball % 32); }
/// A ball of that colour, which is a digit if `like` is one.
[[nodiscard]] constexpr char ball_of(Colour colour, char like) {
  return static_cast<char>(like - colour_of(like) + colour);
}

/// A row as bit planes: bit i of plane k is bit k of ball i's colour. The row must always be
/// shorter than a word.
template <class Word>
class PackedRow {
 public:
  static constexpr int word_bits = 8 * sizeof(Word);

  PackedRow() = default;
  explicit PackedRow(const Balls& balls) {
    for (int i = 0; i < std::ssize(balls); ++i) insert(i, colour_of(balls[i]));
  }

  [[nodiscard]] Balls balls(char like = 'A') const {
    Balls letters;
    for (int i = 0; i < size(); ++i) letters += ball_of(at(i), like);
    return letters;
  }

  [[nodiscard]] bool empty() const { return occupied() == 0; }
  [[nodiscard]] int size() const { return lowest(~occupied()); }
  [[nodiscard]] const std::array<Word, 5>& planes() const { return planes_; }

  [[nodiscard]] Colour at(int position) const {
    unsigned colour = 0;
    for (unsigned k = 0; k < planes_.size(); ++k)
      colour |= static_cast<unsigned>((planes_[k] >> position) & 1U) << k;
    return static_cast<Colour>(colour);
  }

  void insert(int position, Colour colour) {
    for (unsigned k = 0; k < planes_.size(); ++k) {
      planes_[k] = (planes_[k] & before(position)) | ((planes_[k] & ~before(position)) << 1U) |
                   (static_cast<Word>((colour >> k) & 1U) << position);
    }
  }

  /// The last ball of each run of one colour.
  [[nodiscard]] Word run_ends() const {
    Word differs = 0;
    for (const Word plane : planes_) differs |= plane ^ (plane >> 1U);
    return differs;
  }

  /// The first ball of each group.
  [[nodiscard]] Word group_starts() const {
    const Word like_next = occupied() & ~run_ends();
    return like_next & (like_next >> 1U) & ~(like_next << 1U);
  }

  void remove_group(int start) {
    const int length = lowest(run_ends() >> start) + 1;
    for (Word& plane : planes_)
      plane = (plane & before(start)) | ((plane >> length) & ~before(start));
  }

  [[nodiscard]] static int lowest(Word word) {
    if constexpr (word_bits > 64) {
      if (static_cast<std::uint64_t>(word) == 0)
        return 64 + lowest_bit(static_cast<std::uint64_t>(word >> 64U));
    }
    return lowest_bit(static_cast<std::uint64_t>(word));
  }

  friend bool operator==(const PackedRow&, const PackedRow&) = default;

 private:
  [[nodiscard]] static Word before(int position) { return (Word{1} << position) - 1; }
  [[nodiscard]] Word occupied() const {
    return planes_[0] | planes_[1] | planes_[2] | planes_[3] | planes_[4];
  }

  std::array<Word, 5> planes_{};
};

}  // namespace puzzlebench::zuma::detail
