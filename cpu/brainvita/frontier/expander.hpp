#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "cpu/brainvita/symmetry.hpp"

namespace puzzlebench::brainvita::detail {

/// Lists a position's children in canonical form, without trying each jump in turn.
///
/// A board of any shape has no fixed shift between neighbours, so tables indexed by the position's
/// bytes give its "views": each symmetric image, and the lines of three cells that have a peg in
/// the middle, or at just one end. A line with both has a jump. A symmetry commutes with a jump, so
/// a child's images are the parent's images XOR the line's.
///
/// `Images` is at least the number of symmetries. The spare ones repeat the identity.
/// `Words` has a bit for every line.
template <std::size_t Images, std::size_t Words>
class Expander {
 public:
  Expander(const Board& board, const std::vector<Symmetry>& symmetries)
      : byte_views_((board.size() + 7) / 8), line_images_(board.jumps().size() / 2) {
    assert(symmetries.size() <= Images && line_images_.size() <= most_children);
    const auto images_of = [&](Cells cells) {
      ImageSet images{};
      for (std::size_t i = 0; i < Images; ++i)
        images[i] = symmetries[i < symmetries.size() ? i : 0](cells);
      return images;
    };

    std::array<Views, max_cells> cell_views{};
    for (int cell = 0; cell < board.size(); ++cell) cell_views[cell].images = images_of(bit(cell));
    for (std::size_t line = 0; line < line_images_.size(); ++line) {
      const Jump& jump = board.jumps()[2 * line];
      const Cells line_bit = bit(static_cast<int>(line % 64));
      cell_views[jump.over].middle_pegged[line / 64] |= line_bit;
      cell_views[jump.from].one_end_pegged[line / 64] |= line_bit;
      cell_views[jump.to].one_end_pegged[line / 64] |= line_bit;
      line_images_[line] = images_of(jump.cells());
    }
    for (std::size_t byte = 0; byte < byte_views_.size(); ++byte) {
      for (unsigned value = 1; value < 256; ++value) {
        byte_views_[byte][value] = byte_views_[byte][value & (value - 1)];
        byte_views_[byte][value] ^= cell_views[(8 * byte) + lowest_bit(value)];
      }
    }
  }

  /// The most positions that one call of `expand` writes.
  static constexpr std::size_t most_children = 64 * Words;

  /// Writes the positions one jump after `position`, or one jump before it, and returns their end.
  template <bool Forwards>
  Cells* expand(Cells position, Cells* out) const {
    Views views = byte_views_[0][position & 0xffU];
    for (std::size_t byte = 1; byte < byte_views_.size(); ++byte)
      views ^= byte_views_[byte][(position >> (8 * byte)) & 0xffU];

    for (std::size_t word = 0; word < Words; ++word) {
      const std::uint64_t middles =
          Forwards ? views.middle_pegged[word] : ~views.middle_pegged[word];
      for (const int line : SetBits(middles & views.one_end_pegged[word])) {
        const ImageSet& flips = line_images_[(64 * word) + line];
        Cells least = views.images[0] ^ flips[0];
        for (std::size_t i = 1; i < Images; ++i)
          least = std::min(least, views.images[i] ^ flips[i]);
        *out++ = least;
      }
    }
    return out;
  }

 private:
  using ImageSet = std::array<Cells, Images>;

  struct Views {
    ImageSet images{};
    std::array<std::uint64_t, Words> middle_pegged{};
    std::array<std::uint64_t, Words> one_end_pegged{};

    void operator^=(const Views& other) {
      for (std::size_t i = 0; i < Images; ++i) images[i] ^= other.images[i];
      for (std::size_t i = 0; i < Words; ++i) {
        middle_pegged[i] ^= other.middle_pegged[i];
        one_end_pegged[i] ^= other.one_end_pegged[i];
      }
    }
  };

  std::vector<std::array<Views, 256>> byte_views_;
  std::vector<ImageSet> line_images_;
};

}  // namespace puzzlebench::brainvita::detail
