#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "kernels/bits.hpp"
#include "kernels/host_device.hpp"

namespace puzzlebench::brainvita::detail {

/// A board and the symmetries in use, by cell numbers alone.
struct Geometry {
  /// Three cells in a row.
  struct Line {
    int middle = 0;
    std::uint64_t ends = 0;
  };

  int cells = 0;
  std::vector<Line> lines;
  /// The cell to which each symmetry takes each cell. The identity is first.
  std::vector<std::array<std::uint8_t, 64>> symmetries;
};

/// Lists a position's neighbours in canonical form, without trying each jump in turn.
///
/// A board of any shape has no fixed shift between neighbours, so tables indexed by the position's
/// bytes give its "views": each symmetric image, and the lines of three cells that have a peg in
/// the middle, or at just one end. A line with both has a jump. A symmetry commutes with a jump, so
/// a child's images are the parent's images XOR the line's.
///
/// `Images` is at least the number of symmetries. The spare ones repeat the identity.
/// `Words` has a bit for every line. It holds no pointer, so it can be copied to a device, and it
/// is too large for the stack.
// NOLINTBEGIN(*-avoid-c-arrays): device code cannot call std::array.
template <std::size_t Images, std::size_t Words>
class Expander {
 public:
  explicit Expander(const Geometry& geometry) : bytes_((geometry.cells + 7) / 8) {
    assert(geometry.symmetries.size() <= Images && geometry.lines.size() <= most_neighbours);
    std::array<Views, 64> cell_views{};
    for (int cell = 0; cell < geometry.cells; ++cell) {
      for (std::size_t i = 0; i < Images; ++i) {
        cell_views[cell].images[i] =
            bit(geometry.symmetries[i < geometry.symmetries.size() ? i : 0][cell]);
      }
    }
    for (std::size_t line = 0; line < geometry.lines.size(); ++line) {
      const auto [middle, ends] = geometry.lines[line];
      const std::uint64_t line_bit = bit(static_cast<int>(line % 64));
      cell_views[middle].middle_pegged[line / 64] |= line_bit;
      for (const int cell : SetBits(ends)) cell_views[cell].one_end_pegged[line / 64] |= line_bit;
      for (const int cell : SetBits(ends | bit(middle))) {
        for (std::size_t i = 0; i < Images; ++i)
          line_images_[line].of[i] |= cell_views[cell].images[i];
      }
    }
    for (int byte = 0; byte < bytes_; ++byte) {
      byte_views_[byte][0] = {};
      for (unsigned value = 1; value < 256; ++value) {
        byte_views_[byte][value] = byte_views_[byte][value & (value - 1)];
        byte_views_[byte][value] ^= cell_views[(8 * byte) + lowest_bit(value)];
      }
    }
  }

  static constexpr std::size_t images = Images;
  static constexpr std::size_t most_neighbours = 64 * Words;

  /// The number of positions one jump after `position`, or one jump before it.
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE int count(std::uint64_t position, bool forwards) const {
    const Views views = views_of(position);
    int found = 0;
    for (std::size_t word = 0; word < Words; ++word)
      found += popcount(views.lines_with_a_jump(word, forwards));
    return found;
  }

  /// Calls `visit` with each of those positions.
  template <class Visit>
  PUZZLEBENCH_HOST_DEVICE void expand(std::uint64_t position, bool forwards, Visit visit) const {
    const Views views = views_of(position);
    PUZZLEBENCH_UNROLL
    for (std::size_t word = 0; word < Words; ++word) {
      for (const int line : SetBits(views.lines_with_a_jump(word, forwards))) {
        const auto [flips] = line_images_[(64 * word) + line];  // A copy is made by wide loads.
        std::uint64_t least = views.images[0] ^ flips[0];
        for (std::size_t i = 1; i < Images; ++i) {
          const std::uint64_t image = views.images[i] ^ flips[i];
          least = image < least ? image : least;
        }
        visit(least);
      }
    }
  }

 private:
  struct alignas(16) LineImages {
    std::uint64_t of[Images];
  };

  struct alignas(16) Views {
    std::uint64_t images[Images];
    std::uint64_t middle_pegged[Words];
    std::uint64_t one_end_pegged[Words];

    PUZZLEBENCH_HOST_DEVICE void operator^=(const Views& other) {
      for (std::size_t i = 0; i < Images; ++i) images[i] ^= other.images[i];
      for (std::size_t i = 0; i < Words; ++i) {
        middle_pegged[i] ^= other.middle_pegged[i];
        one_end_pegged[i] ^= other.one_end_pegged[i];
      }
    }
    [[nodiscard]] PUZZLEBENCH_HOST_DEVICE std::uint64_t lines_with_a_jump(std::size_t word,
                                                                          bool forwards) const {
      return (forwards ? middle_pegged[word] : ~middle_pegged[word]) & one_end_pegged[word];
    }
  };

  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE Views views_of(std::uint64_t position) const {
    Views views = byte_views_[0][position & 0xffU];
    for (int byte = 1; byte < bytes_; ++byte)
      views ^= byte_views_[byte][(position >> (8 * byte)) & 0xffU];
    return views;
  }

  Views byte_views_[8][256];  ///< Only the first `bytes_` rows are filled.
  LineImages line_images_[most_neighbours]{};
  int bytes_;
};
// NOLINTEND(*-avoid-c-arrays)

/// Returns `run(std::type_identity<E>{})`, for the smallest Expander type E that takes `geometry`.
template <class Run>
auto with_expander_type(const Geometry& geometry, Run run) {
  constexpr std::size_t most_images = 12;  // A hexagon's.
  constexpr std::size_t most_words = 3;    // A cell is the middle of at most three lines.
  const bool few_lines = geometry.lines.size() <= 64;
  if (geometry.symmetries.size() <= 2) {
    return few_lines ? run(std::type_identity<Expander<2, 1>>{})
                     : run(std::type_identity<Expander<2, most_words>>{});
  }
  return few_lines && geometry.symmetries.size() <= 8
             ? run(std::type_identity<Expander<8, 1>>{})
             : run(std::type_identity<Expander<most_images, most_words>>{});
}

}  // namespace puzzlebench::brainvita::detail
