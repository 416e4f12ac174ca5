// How a warp holds blocks in the dense sweep. Eight lanes share a block, a 64-bit word each, so
// that they read it as one piece of memory. A warp has four blocks of one page:
//
//     lane    0 .. 7   8 .. 15   16 .. 23   24 .. 31
//     slot       s      s + 1     s + 2      s + 3
//     word    0 .. 7   0 .. 7     0 .. 7     0 .. 7
//
// The page decides which symmetries apply, and most of the jumps, so all lanes take the same
// branches. On a board whose blocks have fewer words, a warp has more of them.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/bits.hpp"
#include "kernels/brainvita/dense_tables.hpp"
#include "kernels/device/memory.hpp"

namespace puzzlebench::device::PUZZLEBENCH_SYSTEM {

static_assert(dense::lines_per_group == warp::size);

using DenseLayout = dense::LayoutOf<DeviceSpan>;

/// The bits of a warp's blocks.
using Words = warp::PerLane<std::uint64_t>;

PUZZLEBENCH_DEVICE bool has_any(const Words& bits) {
  return warp::any([&](int lane) { return bits[lane] != 0; });
}

/// How the pegs of a warp's blocks stand on a group of lines. Lane k has line k itself.
struct LineGroup {
  warp::PerLane<dense::Line> lines;
  warp::PerLane<dense::LineStates> outer_pegs;
  std::uint32_t with_inner_end;

  /// The lines on which a lane's block may have a peg at just one end, and the middle as asked.
  [[nodiscard]] PUZZLEBENCH_DEVICE std::uint32_t open_lines(int lane, bool middle_pegged) const {
    const dense::LineStates pegs = outer_pegs[lane];
    return (middle_pegged ? pegs.middle_pegged : ~pegs.middle_pegged) &
           (pegs.odd_ends | with_inner_end);
  }

  /// Turns a line's mask `odd_ends` into the positions that have a peg at just one of its ends.
  [[nodiscard]] PUZZLEBENCH_DEVICE std::uint64_t with_one_end(int lane, int line,
                                                              std::uint64_t odd_ends) const {
    return ((outer_pegs[lane].odd_ends >> line) & 1U) != 0 ? ~odd_ends : odd_ends;
  }
};

/// The blocks that a warp works on.
struct Site {
  struct Share {
    std::uint32_t slot;
    std::uint32_t word;        ///< In its block.
    std::uint32_t first_word;  ///< Of its block, in the page.
    std::uint32_t coset;
    bool is_spare;  ///< Lanes past the end of a tile repeat its last slot, and store nothing.
  };

  PUZZLEBENCH_DEVICE Site(const DenseLayout& its_layout, std::uint64_t warp_number)
      : layout(its_layout) {
    // The lanes search the tiles 32 at a time. A launch seldom has more.
    std::uint32_t begun = 0;
    for (std::uint32_t first = 0; first == begun; first += warp::size) {
      begun += popcount32(warp::ballot([&](int lane) {
        return first + lane < layout.tiles.size() &&
               layout.tiles[first + lane].first_warp <= warp_number;
      }));
    }
    const dense::Tile tile = layout.tiles[begun - 1];
    const auto within = static_cast<std::uint32_t>(warp_number - tile.first_warp);
    const std::uint32_t warps = layout.shape.warps_for(tile.slots);
    page_number = tile.first_page + (within / warps);
    page = layout.pages[page_number];
    outer_pegs = tile.outer_pegs;
    shares = warp::each([&](int lane) {
      const std::uint32_t word = (within % warps * warp::size) + lane;
      const std::uint32_t offset = word >> layout.shape.word_bits;
      const bool is_spare = offset >= tile.slots;
      const std::uint32_t slot = tile.first_slot + (is_spare ? tile.slots - 1 : offset);
      const dense::Place place = layout.places[layout.slot_images[slot]];
      return Share{slot, word - (offset << layout.shape.word_bits), place.first_word,
                   static_cast<std::uint32_t>(page.coset ^ place.coset), is_spare};
    });
  }

  /// Where a word of some page is in the bitmap.
  [[nodiscard]] PUZZLEBENCH_DEVICE std::uint64_t address(std::uint32_t of_page,
                                                         std::uint32_t word) const {
    return (std::uint64_t{of_page} * layout.shape.words_per_page) + word;
  }
  [[nodiscard]] PUZZLEBENCH_DEVICE std::uint64_t own_address(int lane) const {
    return address(page_number, shares[lane].first_word + shares[lane].word);
  }

  /// A lane's word of a mask.
  [[nodiscard]] PUZZLEBENCH_DEVICE std::uint64_t mask(std::uint32_t number, int lane) const {
    return layout.masks[number].word[shares[lane].word];
  }
  /// The same for one that depends on the coset.
  [[nodiscard]] PUZZLEBENCH_DEVICE std::uint64_t own_mask(std::uint32_t first, int lane) const {
    return mask(first ^ shares[lane].coset, lane);
  }

  /// The pattern of a lane's slot under a symmetry.
  [[nodiscard]] PUZZLEBENCH_DEVICE std::uint32_t slot_image(std::uint32_t symmetry,
                                                            int lane) const {
    return layout.slot_images[(symmetry * layout.shape.slots) + shares[lane].slot];
  }

  [[nodiscard]] PUZZLEBENCH_DEVICE LineGroup lines_from(std::uint32_t first_line) const {
    const auto lines = warp::each([&](int lane) { return layout.lines[first_line + lane]; });
    const dense::LineStates on_page{
        warp::ballot([&](int lane) { return (page.pattern & lines[lane].middle) != 0; }),
        warp::ballot([&](int lane) { return popcount32(page.pattern & lines[lane].ends) == 1; })};
    const std::uint32_t first_slot = first_line / dense::lines_per_group * layout.shape.slots;
    return {lines, warp::each([&](int lane) {
              return on_page ^ layout.slot_lines[first_slot + shares[lane].slot];
            }),
            warp::ballot([&](int lane) { return lines[lane].odd_ends != 0; })};
  }

  const DenseLayout& layout;
  std::uint32_t page_number;
  dense::Page page{};
  std::uint32_t outer_pegs;
  warp::PerLane<Share> shares{};
};

}  // namespace puzzlebench::device::PUZZLEBENCH_SYSTEM
